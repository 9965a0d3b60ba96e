(class_declaration name: (identifier) @name) @type
(struct_declaration name: (identifier) @name) @type
(interface_declaration name: (identifier) @name) @type
(record_declaration name: (identifier) @name) @type
(enum_declaration name: (identifier) @name) @type
(delegate_declaration name: (identifier) @name) @type
(method_declaration name: (identifier) @name body: (_)) @function
(method_declaration name: (identifier) @name) @declaration
(local_function_statement name: (identifier) @name) @function
(constructor_declaration name: (identifier) @name) @function
(destructor_declaration "~" @name name: (identifier) @name) @function
(operator_declaration "operator" @name operator: _ @name) @function
(conversion_operator_declaration "operator" @name type: (_) @name) @function
(indexer_declaration "this" @name) @function
(property_declaration name: (identifier) @name) @value
(event_declaration name: (identifier) @name) @value
(field_declaration (variable_declaration (variable_declarator name: (identifier) @name))) @value
(event_field_declaration (variable_declaration (variable_declarator name: (identifier) @name))) @value
(enum_member_declaration name: (identifier) @name) @value
(record_declaration (parameter_list (parameter name: (identifier) @name) @value))

(comment) @preamble

(invocation_expression function: (identifier) @use)
(member_access_expression name: (identifier) @use)
; An extension method is found through the namespaces that a file uses, as a type is.
(invocation_expression function: (member_access_expression name: (identifier) @unqualified))
((method_declaration name: (identifier) @export parameters: (parameter_list . (parameter (modifier) @_modifier)))
  (#eq? @_modifier "this"))
(member_binding_expression name: (identifier) @use)
(member_access_expression expression: (identifier) @qualifier)
(initializer_expression (assignment_expression left: (identifier) @use))
(attribute name: (identifier) @unqualified)
(generic_name (identifier) @unqualified)
(base_list (identifier) @unqualified)
(type_argument_list (identifier) @unqualified)
(method_declaration returns: (identifier) @unqualified)
(as_expression right: (identifier) @unqualified)
(constant_pattern (identifier) @qualifier)
(_ type: [(identifier) @unqualified (qualified_name name: (identifier) @use)])

(using_directive) @import
(namespace_declaration name: (_) @package)
(file_scoped_namespace_declaration name: (_) @package)
