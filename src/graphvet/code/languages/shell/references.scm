; The captures are explained in docs/languages.md.

; Declarations
(function_definition name: (_) @name) @function

; Expressions
(command name: (_) @callee) @call

; Values that are passed on, as to `trap`
(command argument: (word) @passed)
