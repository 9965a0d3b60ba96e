(class_declaration name: (identifier) @name) @type
(interface_declaration name: (identifier) @name) @type
(enum_declaration name: (identifier) @name) @type
(record_declaration name: (identifier) @name) @type
(annotation_type_declaration name: (identifier) @name) @type
(method_declaration name: (identifier) @name body: (_)) @function
(method_declaration name: (identifier) @name) @declaration
(constructor_declaration name: (identifier) @name) @function
(field_declaration declarator: (variable_declarator name: (identifier) @name)) @value
(enum_constant name: (identifier) @name) @value

(method_invocation name: (identifier) @use)
(field_access field: (identifier) @use)
(type_identifier) @use
(marker_annotation name: (identifier) @use)

(import_declaration (scoped_identifier) @import)
