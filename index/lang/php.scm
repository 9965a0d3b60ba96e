(function_definition name: (name) @name) @function
(method_declaration name: (name) @name body: (_)) @function
(method_declaration name: (name) @name) @declaration
(class_declaration name: (name) @name) @type
(interface_declaration name: (name) @name) @type
(trait_declaration name: (name) @name) @type
(enum_declaration name: (name) @name) @type
(const_element . (name) @name) @value

(function_call_expression function: (name) @use)
(member_call_expression name: (name) @use)
(scoped_call_expression (name) @use)
(object_creation_expression (name) @use)
(named_type (name) @use)
(base_clause (name) @use)
(class_interface_clause (name) @use)

(namespace_use_clause (qualified_name) @import)
(require_expression (string) @import)
(require_once_expression (string) @import)
(include_expression (string) @import)
(include_once_expression (string) @import)
