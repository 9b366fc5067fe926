; The captures are explained in docs/languages.md.

; Declarations
(field_definition property: (_) @name value: (_)? @value) @field
(formal_parameters [(identifier) @name (assignment_pattern left: (identifier) @name)] @parameter)
