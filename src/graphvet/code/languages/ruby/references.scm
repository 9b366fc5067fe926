; The captures are explained in docs/languages.md.

; Declarations
[(method name: (_) @name) (singleton_method name: (_) @name)] @function
[(class name: [(constant) @name (scope_resolution name: (_) @name)])
 (module name: [(constant) @name (scope_resolution name: (_) @name)])] @class
(method_parameters [(identifier) @name (_ name: (identifier) @name)] @parameter)
