; The captures are explained in docs/languages.md.

; Declarations
(method_declaration name: (_) @name) @function
(constructor_declaration name: (_) @name) @constructor
(lambda_expression) @function
[(class_declaration name: (_) @name) (enum_declaration name: (_) @name) (record_declaration name: (_) @name)] @class
(interface_declaration name: (_) @name) @interface
(field_declaration declarator: (_ name: (_) @name)) @field
(formal_parameter name: (_) @name) @parameter
"public" @public
"private" @private
