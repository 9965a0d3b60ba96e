package lang

var csharp = &Language{
Name: "csharp",
Aliases: []string{"c#", "cs"},
Extensions: []string{".cs"},
Markers: []string{"*.sln", "*.csproj"},
BuildFiles: []string{".csproj", ".sln"},
}
