; The captures are explained in docs/languages.md.

; Declarations
[(method_declaration name: (_) @name) (local_function_statement name: (_) @name)] @function
(constructor_declaration name: (_) @name) @constructor
(lambda_expression) @function
[(class_declaration name: (_) @name) (struct_declaration name: (_) @name) (record_declaration name: (_) @name)
 (enum_declaration name: (_) @name)] @class
(interface_declaration name: (_) @name) @interface
(property_declaration name: (_) @name) @field
(parameter name: (_) @name) @parameter
"public" @public
"private" @private
