(function_declaration name: (identifier) @name) @function
(generator_function_declaration name: (identifier) @name) @function
(method_definition name: (_) @name) @function
(class_declaration name: (_) @name) @type
(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression)]) @function
(assignment_expression
  left: (member_expression property: (property_identifier) @name)
  right: [(arrow_function) (function_expression)]) @function
(pair key: (property_identifier) @name value: [(arrow_function) (function_expression)]) @function
(program (lexical_declaration (variable_declarator name: (identifier) @name value: [(object) (array) (string) (number) (template_string) (regex) (new_expression) (binary_expression)]) @value))
(export_statement (lexical_declaration (variable_declarator name: (identifier) @name) @value))
((call_expression function: (identifier) @_block arguments: (arguments . (string) @name)) @scope
  (#any-of? @_block "describe" "it" "test"))

(call_expression function: [(identifier) @use (member_expression property: (property_identifier) @use)])
(new_expression constructor: (identifier) @use)
(import_specifier name: (identifier) @use)

(import_statement source: (string) @import)
(export_statement source: (string) @import)
(call_expression function: (import) arguments: (arguments . (string) @import))
((call_expression function: (identifier) @_loader arguments: (arguments . (string) @import))
  (#eq? @_loader "require"))
