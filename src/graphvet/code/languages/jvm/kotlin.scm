; The captures are explained in docs/languages.md.

; Declarations
(function_declaration name: (_) @name) @function
(class_declaration name: (_) @name) @class
(object_declaration name: (_) @name) @class
(parameter . (identifier) @name) @parameter
