; The captures are explained in docs/languages.md.

; Declarations
[(function_definition name: (_) @name) (method_declaration name: (_) @name)] @function
[(anonymous_function) (arrow_function)] @function
[(class_declaration name: (_) @name) (enum_declaration name: (_) @name) (trait_declaration name: (_) @name)] @class
(interface_declaration name: (_) @name) @interface
(simple_parameter name: (_) @name) @parameter
