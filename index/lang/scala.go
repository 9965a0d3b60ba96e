package lang

var scala = &Language{
Name: "scala",
Extensions: []string{".scala"},
Markers: []string{"build.sbt"},
SharedMarkers: []string{"pom.xml"},
}
