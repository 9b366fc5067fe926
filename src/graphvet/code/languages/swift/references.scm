; The captures are explained in docs/languages.md.

; Declarations
(function_declaration name: (simple_identifier) @name) @function
(class_declaration name: (type_identifier) @name) @class
(protocol_declaration name: (_) @name) @interface
(parameter name: (simple_identifier) @name) @parameter
