(abstract_class_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(public_field_definition name: (_) @name value: (arrow_function)) @function
(function_signature name: (_) @name) @declaration
(method_signature name: (_) @name) @declaration
(abstract_method_signature name: (_) @name) @declaration
(internal_module name: (_) @name) @scope

(type_identifier) @use
(extends_clause value: (identifier) @use)
