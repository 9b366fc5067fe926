; The captures are explained in docs/languages.md.

; Declarations
(abstract_class_declaration name: (_) @name) @class
(enum_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(type_alias_declaration name: (_) @name) @alias
(internal_module name: (_) @name) @namespace
[(function_signature name: (_) @name) (method_signature name: (_) @name) (abstract_method_signature name: (_) @name)] @function
(function_type) @scope
(public_field_definition name: (_) @name value: (_)? @value) @field
(property_signature name: (_) @name) @field
[(required_parameter pattern: (identifier) @name) (optional_parameter pattern: (identifier) @name)] @parameter
