; The captures are explained in docs/languages.md.

; Declarations
(function_signature name: (_) @name) @function
[(class_definition name: (_) @name) (enum_declaration name: (_) @name)] @class
(formal_parameter name: (_) @name) @parameter
