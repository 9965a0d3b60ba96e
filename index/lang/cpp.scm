(class_specifier name: (_) @declarator body: (_)) @type
(alias_declaration name: (type_identifier) @name) @type
(concept_definition name: (identifier) @name) @type

; TEST_CASE("title") { … } reads as a call and a block, which cpp.go joins.
((call_expression function: (identifier) @_macro arguments: (argument_list . (string_literal) @name)) @test
  (#any-of? @_macro "TEST_CASE" "SCENARIO"))

(template_declaration "template" @preamble parameters: (_) @preamble)
(requires_clause) @preamble

(call_expression function: [(qualified_identifier name: (identifier) @use) (template_function name: (identifier) @use)])
