(class_declaration name: (identifier) @name) @type
(interface_declaration name: (identifier) @name) @type
(enum_declaration name: (identifier) @name) @type
(record_declaration name: (identifier) @name) @type
(annotation_type_declaration name: (identifier) @name) @type
(method_declaration name: (identifier) @name body: (_)) @function
(method_declaration name: (identifier) @name) @declaration
(annotation_type_element_declaration name: (identifier) @name) @declaration
(constructor_declaration name: (identifier) @name) @function
(compact_constructor_declaration name: (identifier) @name) @function
(field_declaration declarator: (variable_declarator name: (identifier) @name)) @value
(constant_declaration declarator: (variable_declarator name: (identifier) @name)) @value
(record_declaration parameters: (formal_parameters (formal_parameter name: (identifier) @name) @value))
(enum_constant name: (identifier) @name) @value

[(line_comment) (block_comment)] @preamble

(method_invocation name: (identifier) @use)
(method_invocation object: (identifier) @qualifier)
(field_access field: (identifier) @use)
(field_access object: (identifier) @qualifier)
(method_reference . (identifier) @qualifier)
(type_identifier) @unqualified
(marker_annotation name: (identifier) @unqualified)
(annotation name: (identifier) @unqualified)

(import_declaration (scoped_identifier) @import . ";")
(import_declaration [(identifier) (scoped_identifier)] @import (asterisk) @import)
(package_declaration [(identifier) (scoped_identifier)] @package)
