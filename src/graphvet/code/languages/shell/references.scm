; The captures are explained in docs/languages.md.

; Declarations
(function_definition name: (_) @name) @function

; Expressions
(command name: (_) @name) @call
