package language

import (
	"strings"
	"testing"

	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lang"
)

func TestDetect(t *testing.T) {
	for _, c := range []struct{ files, language, method string }{
		{"requirements.txt README.md", "python", ByMarker},
		{"Cargo.toml go.mod package.json pyproject.toml", "python", ByMarker},
		{"Cargo.toml go.mod package.json", "typescript", ByMarker},
		{"Cargo.toml go.mod", "go", ByMarker},
		{"Cargo.toml src/lib.rs", "rust", ByMarker},
		{"package.json app.tsx util.ts old.js", "typescript", ByMarker},
		{"package.json index.js", "javascript", ByMarker},
		{"go.mod package.json main.go docs/a.js docs/b.js docs/c.ts", "go", ByMarker},
		{"go.mod package.json main.go node_modules/a/a.js node_modules/a/b.js", "go", ByMarker},
		{"requirements.txt Cargo.toml src/a.rs src/b.rs tool.py", "rust", ByMarker},
		{"build.gradle src/A.kt", "kotlin", ByMarker},
		{"pom.xml src/A.java", "java", ByMarker},
		{"shop.gemspec", "ruby", ByMarker},
		{"composer.json package.json a.php", "php", ByMarker},
		{"CMakeLists.txt a.c a.h b.h", "c", ByMarker},
		{"CMakeLists.txt a.cpp a.h", "cpp", ByMarker},
		{"site/package.json a.py b.py", "python", ByExtension},
		{"a.py b.py a.md b.md c.md", "python", ByExtension},
		{"a.py b.py a.md b.md c.md d.md", General, ByDefault},
		{"a.c a.h README.md LICENSE", "c", ByExtension},
		{"a.cs", "csharp", ByExtension},
		{"a.py a.go a.rs", General, ByDefault},
		{"a.md", General, ByDefault},
		{"", General, ByDefault},
	} {
		var files []index.File
		for name := range strings.FieldsSeq(c.files) {
			files = append(files, index.File{Path: name, Kind: kind.OfPath(name), Content: index.Content{Language: lang.Of(name, "").Name}})
		}
		d := Detect(files, 0.4)
		if d.Language != c.language || d.Method != c.method || (d.Confidence > 0) != (c.method != ByDefault) || d.Confidence > 1 {
			t.Errorf("%s: got %+v, want %s by %s", c.files, d, c.language, c.method)
		}
	}
}
