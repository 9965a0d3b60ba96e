package lang

var shell = &Language{
Name: "shell",
Aliases: []string{"sh", "bash"},
Extensions: []string{".sh", ".bash"},
}
