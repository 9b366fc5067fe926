; The captures are explained in docs/languages.md.

; Declarations
[(function_declaration name: (_) @name) (generator_function_declaration name: (_) @name)] @function
(function_expression name: (_)? @name) @function
[(arrow_function) (generator_function)] @function
(method_definition name: (_) @name) @function
(class_declaration name: (_) @name) @class
(class name: (_)? @name) @class
(object) @object
(variable_declarator name: (identifier) @name value: (_)? @value) @variable
(pair key: (_) @name value: (_) @value) @field
(arrow_function parameter: (_) @name @parameter)
(export_statement declaration: (_) @public)
