(class_definition name: (_) @name) @type
(object_definition name: (_) @name) @type
(trait_definition name: (_) @name) @type
(enum_definition name: (_) @name) @type
(type_definition name: (_) @name) @type
(full_enum_case name: (_) @name) @type
(package_object name: (_) @name) @scope
(function_definition name: (_) @name) @function
(function_declaration name: (_) @name) @declaration
(given_definition name: (_) @name) @value
(val_definition pattern: (identifier) @name) @value
(var_definition pattern: (identifier) @name) @value
(val_declaration name: (identifier) @name) @value
(var_declaration name: (identifier) @name) @value
(simple_enum_case name: (_) @name) @value
(class_parameter name: (identifier) @name) @value

((call_expression function: (call_expression function: (identifier) @_block arguments: (arguments . (string) @name))) @test
  (#any-of? @_block "test" "it" "property" "scenario" "Scenario"))
((call_expression function: (call_expression function: (identifier) @_block arguments: (arguments . (string) @name))) @scope
  (#any-of? @_block "describe" "suite" "feature" "Feature"))
((infix_expression left: [(string) @name (infix_expression right: (string) @name)] operator: (identifier) @_word right: [(block) (call_expression)]) @test
  (#eq? @_word "in"))
((infix_expression left: (string) @name operator: (identifier) @_word right: (block)) @scope
  (#any-of? @_word "should" "must" "can" "when"))

[(comment) (block_comment)] @preamble

(call_expression function: (identifier) @unqualified)
(generic_function function: (identifier) @unqualified)
(field_expression value: (identifier) @qualifier)
(field_expression field: (identifier) @use)
(type_identifier) @unqualified

(import_declaration) @import
(package_clause name: (_) @package)
