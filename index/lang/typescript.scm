(abstract_class_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(enum_body [(property_identifier) @name @value (enum_assignment name: (_) @name) @value])
(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)]) @function
(public_field_definition name: (_) @name) @value
(interface_body (property_signature name: (_) @name) @value)
(type_alias_declaration value: (object_type (property_signature name: (_) @name) @value))
(ambient_declaration (_ (variable_declarator name: (identifier) @name) @value))
(function_signature name: (_) @name) @declaration
(method_signature name: (_) @name) @declaration
(abstract_method_signature name: (_) @name) @declaration
(internal_module name: (_) @name) @scope
(module name: (_) @name) @scope

(type_identifier) @use
(extends_clause value: (identifier) @use)

(import_require_clause source: (string) @import)
