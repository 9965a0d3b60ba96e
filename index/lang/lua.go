package lang

var lua = &Language{
Name: "lua",
Extensions: []string{".lua"},
}
