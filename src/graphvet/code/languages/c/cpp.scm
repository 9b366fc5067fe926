; The captures are explained in docs/languages.md.

; Declarations
(function_declarator declarator: (qualified_identifier scope: (_) @owner name: (identifier) @name)) @function
(class_specifier name: (_) @name body: (_)) @class
(namespace_definition name: (_) @name) @namespace
