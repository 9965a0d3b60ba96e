(function_declaration name: (identifier) @name body: (_)) @function
(function_declaration name: (identifier) @name) @declaration
(variable_declaration . (identifier) @name [(struct_declaration) (enum_declaration) (union_declaration) (opaque_declaration) (error_set_declaration)]) @type
(variable_declaration ["const" "var"] . (identifier) @name) @value
(container_field name: (identifier) @name) @value
(test_declaration [(string) (identifier)] @name) @test
(test_declaration "test" @name . (block)) @test

(comment) @preamble

(call_expression function: (identifier) @use)
(field_expression member: (identifier) @use)
(field_expression object: (identifier) @qualifier)
(struct_initializer . (identifier) @use)
(pointer_type (identifier) @use)
(_ type: (identifier) @use)

((builtin_function (builtin_identifier) @_loader (arguments . (string) @import))
  (#eq? @_loader "@import"))
