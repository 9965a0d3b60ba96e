; A resource is known by its type and its name, as in aws_s3_bucket.logs.
(config_file (body (block . (identifier) . (string_lit) @owner . (string_lit) @name) @type))
((block . (identifier) @_kind . (string_lit) @name . (block_start)) @value
  (#any-of? @_kind "variable" "output"))
(config_file (body (block . (identifier) . (string_lit) @name . (block_start)) @type))
(config_file (body (block . (identifier) @name . (block_start)) @scope))
((block . (identifier) @_kind (body (attribute . (identifier) @name) @value))
  (#eq? @_kind "locals"))
(config_file (body (attribute . (identifier) @name) @value))

(comment) @preamble

(get_attr (identifier) @use)

((block . (identifier) @_kind (body (attribute . (identifier) @_key (expression (literal_value (string_lit) @import)))))
  (#eq? @_kind "module")
  (#eq? @_key "source"))
