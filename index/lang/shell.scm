(function_definition name: (word) @name) @function
(program (variable_assignment name: (variable_name) @name) @value)
(program (declaration_command (variable_assignment name: (variable_name) @name)) @value)

(comment) @preamble

(command_name (word) @use)

((command name: (command_name) @_loader . argument: (_) @import)
  (#any-of? @_loader "source" "."))
