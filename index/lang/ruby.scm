(method name: (_) @name) @function
(singleton_method name: (_) @name) @function
(class name: [(constant) @name (scope_resolution name: (constant) @name)]) @type
(module name: [(constant) @name (scope_resolution name: (constant) @name)]) @type
(assignment left: (constant) @name) @value
((call method: (identifier) @_block arguments: (argument_list . (string) @name) block: (_)) @scope
  (#any-of? @_block "describe" "context" "it" "test"))

(call method: (identifier) @use)
(constant) @use

((call method: (identifier) @_loader arguments: (argument_list (string) @import))
  (#any-of? @_loader "require" "require_relative" "autoload"))
