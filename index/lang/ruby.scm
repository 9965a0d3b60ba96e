(method name: (_) @name) @function
(singleton_method name: (_) @name) @function
(class name: [(constant) @name (scope_resolution name: (constant) @name)]) @type
(module name: [(constant) @name (scope_resolution name: (constant) @name)]) @type
(assignment left: (constant) @name) @value
(alias name: (_) @name) @function
((call method: (identifier) @_macro arguments: (argument_list (simple_symbol) @name)) @value
  (#any-of? @_macro "attr_reader" "attr_writer" "attr_accessor"))
((call method: (identifier) @_macro arguments: (argument_list . (simple_symbol) @name)) @function
  (#any-of? @_macro "alias_method" "define_method" "scope"))
((call method: (identifier) @_block arguments: (argument_list . [(string) (constant) (scope_resolution) (simple_symbol)] @name) block: (_)) @scope
  (#any-of? @_block "describe" "context" "feature" "shared_examples" "shared_context" "namespace" "task"))
((call method: (identifier) @_block arguments: (argument_list . (string) @name) block: (_)) @test
  (#any-of? @_block "it" "test" "specify" "scenario" "should"))

(comment) @preamble
((call method: (identifier) @_signature block: (_)) @preamble
  (#eq? @_signature "sig"))

(call method: (identifier) @use)
(constant) @use

((call method: (identifier) @_loader @import arguments: (argument_list (string) @import))
  (#any-of? @_loader "require" "require_relative" "autoload"))
