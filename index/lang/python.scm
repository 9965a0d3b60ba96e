(function_definition name: (identifier) @name) @function
(class_definition name: (identifier) @name) @type
(module (expression_statement (assignment left: (identifier) @name) @value))
(class_definition body: (block (expression_statement (assignment left: (identifier) @name) @value)))

(call function: [(identifier) @use (attribute attribute: (identifier) @use)])
(class_definition superclasses: (argument_list [(identifier) @use (attribute attribute: (identifier) @use)]))
(decorator (identifier) @use)
(type (identifier) @use)

(import_statement name: [(dotted_name) @import (aliased_import name: (dotted_name) @import)])
(import_from_statement
  module_name: (_) @import
  name: [(dotted_name) @member @use (aliased_import name: (dotted_name) @member @use)])
(import_from_statement module_name: (_) @import (wildcard_import))
