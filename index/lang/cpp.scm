(function_definition declarator: [
  (function_declarator declarator: (qualified_identifier scope: (namespace_identifier) @owner name: (identifier) @name))
  (_ (function_declarator declarator: (qualified_identifier scope: (namespace_identifier) @owner name: (identifier) @name)))]) @function
(function_definition declarator: (function_declarator declarator: [
  (field_identifier) @name (operator_name) @name (destructor_name) @name
  (qualified_identifier name: [(identifier) @name (operator_name) @name (qualified_identifier name: (identifier) @name)])])) @function
(function_definition declarator: (_ (function_declarator declarator: [(identifier) (field_identifier) (operator_name)] @name))) @function
(field_declaration declarator: (function_declarator declarator: (field_identifier) @name)) @declaration
(class_specifier name: [(type_identifier) @name (template_type name: (type_identifier) @name)] body: (_)) @type
(struct_specifier name: (template_type name: (type_identifier) @name) body: (_)) @type
(alias_declaration name: (type_identifier) @name) @type

(call_expression function: [(qualified_identifier name: (identifier) @use) (template_function name: (identifier) @use)])
