(function_definition name: (name) @name) @function
(method_declaration name: (name) @name body: (_)) @function
(method_declaration name: (name) @name) @declaration
(class_declaration name: (name) @name) @type
(interface_declaration name: (name) @name) @type
(trait_declaration name: (name) @name) @type
(enum_declaration name: (name) @name) @type
(enum_case name: (name) @name) @value
(const_declaration (const_element . (name) @name)) @value
(property_declaration (property_element name: (variable_name (name) @name))) @value
(property_promotion_parameter name: (variable_name (name) @name)) @value
((function_call_expression function: (name) @_block arguments: (arguments . (argument [(string) (encapsed_string)] @name) (argument (anonymous_function)))) @test
  (#any-of? @_block "it" "test"))
((function_call_expression function: (name) @_block arguments: (arguments . (argument [(string) (encapsed_string)] @name))) @scope
  (#eq? @_block "describe"))

(comment) @preamble

(function_call_expression function: (name) @use)
(member_call_expression name: (name) @use)
(scoped_call_expression scope: (name) @unqualified)
(scoped_call_expression name: (name) @use)
(class_constant_access_expression . (name) @unqualified)
(object_creation_expression (name) @unqualified)
(named_type (name) @unqualified)
(base_clause (name) @unqualified)
(class_interface_clause (name) @unqualified)
(use_declaration (name) @unqualified)
(attribute (name) @unqualified)
(binary_expression operator: "instanceof" right: (name) @unqualified)

(namespace_use_declaration) @import
[(require_expression) (require_once_expression) (include_expression) (include_once_expression)] @import
((qualified_name) @import (#match? @import "^\\\\.*\\\\"))
(namespace_definition name: (namespace_name) @package)
