; The captures are explained in docs/languages.md.

; Declarations
[(function_item name: (_) @name) (function_signature_item name: (_) @name)] @function
(closure_expression) @function
[(struct_item name: (_) @name) (enum_item name: (_) @name) (union_item name: (_) @name)] @class
(trait_item name: (_) @name) @interface
(impl_item type: (_) @owner) @extension
(type_item name: (_) @name) @alias
(mod_item name: (_) @name) @namespace
(field_declaration name: (_) @name) @field
[(const_item name: (_) @name) (static_item name: (_) @name)] @variable
(parameter pattern: (identifier) @name) @parameter
(visibility_modifier) @public
