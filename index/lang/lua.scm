(function_declaration name: [
  (identifier) @name
  (dot_index_expression table: (_) @owner field: (identifier) @name)
  (method_index_expression table: (_) @owner method: (identifier) @name)]) @function
(assignment_statement
  (variable_list . name: [
    (identifier) @name
    (dot_index_expression table: (_) @owner field: (identifier) @name)
    (bracket_index_expression table: (_) @owner field: (string) @name)])
  (expression_list . value: (function_definition))) @function
(field name: [(identifier) (string)] @name value: [(function_definition) (binary_expression right: (function_definition))]) @function
(chunk (variable_declaration (assignment_statement (variable_list name: (identifier) @name)) @value))
(chunk (assignment_statement (variable_list name: [
  (identifier) @name
  (dot_index_expression table: (_) @owner field: (identifier) @name)])) @value)
((function_call name: (identifier) @_block arguments: (arguments . (string) @name (function_definition))) @test
  (#any-of? @_block "it" "test"))
((function_call name: (identifier) @_block arguments: (arguments . (string) @name (function_definition))) @scope
  (#any-of? @_block "describe" "context"))

(comment) @preamble

(function_call name: [(identifier) @use (dot_index_expression field: (identifier) @use) (method_index_expression method: (identifier) @use)])

((function_call name: (identifier) @_loader arguments: (arguments . (string) @import))
  (#eq? @_loader "require"))
