(function_declaration name: (identifier) @name) @function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: [
    (type_identifier) @owner
    (generic_type type: (type_identifier) @owner)
    (pointer_type [(type_identifier) @owner (generic_type type: (type_identifier) @owner)])]))
  name: (field_identifier) @name) @function
(method_declaration name: (field_identifier) @name) @function
(type_spec name: (type_identifier) @name) @type
(type_alias name: (type_identifier) @name) @type
(method_elem name: (field_identifier) @name) @declaration
(const_spec (identifier) @name) @value
(var_spec name: (identifier) @name) @value
(field_declaration name: (field_identifier) @name) @value
((call_expression
  function: (selector_expression field: (field_identifier) @_run)
  arguments: (argument_list . (interpreted_string_literal) @name . (func_literal) .)) @test
  (#eq? @_run "Run"))

(comment) @preamble

(call_expression function: (identifier) @use)
(selector_expression field: (field_identifier) @use)
(type_identifier) @use

(import_spec path: (_) @import)
