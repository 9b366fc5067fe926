; The captures are explained in docs/languages.md.

; Declarations
(function_declarator declarator: [(identifier) (field_identifier)] @name) @function
[(struct_specifier name: (_) @name body: (_)) (enum_specifier name: (_) @name body: (_))] @class
(parameter_declaration declarator: [(identifier) @name (_ (identifier) @name)]) @parameter
