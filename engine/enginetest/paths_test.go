package enginetest

import (
	"path/filepath"
	"testing"

	"ctxpan/engine"
)

func TestGlobsAreReadFromWhereTheUserIs(t *testing.T) {
	p := newProject(t)
	for _, name := range []string{"app/[slug]/a.ts", "app/a[b/a.ts", "app/a*/a.ts", "app/cafe\u0301/a.ts", "lib/a.ts"} {
		p.write(name, "")
	}
	e := &engine.Engine{Root: p.root, Dir: filepath.Join(p.root, "app")}
	for _, c := range []struct{ written, fromApp, fromRoot string }{
		{"*.ts", "*.ts", "*.ts"},
		{"**/*.ts", "/app/**/*.ts/", "**/*.ts"},
		{"lib/*.ts", "/lib/*.ts/", "lib/*.ts"},
		{"/lib", "/lib", "/lib"},
		{"[slug]", `\[slug\]`, "[slug]"},
		{"[slug]/*.ts", `/app/\[slug\]/*.ts/`, "[slug]/*.ts"},
		{"app/a[b", `/app/a\[b/`, `/app/a\[b/`},
		{"app/a*", `/app/a\*/`, `/app/a\*/`},
		{"app/café", "/app/cafe\u0301/", "/app/cafe\u0301/"},
		{"app/[uv]", "/app/[uv]/", "app/[uv]"},
		{filepath.Join(p.root, "lib"), "/lib/", "/lib/"},
	} {
		if fromApp, fromRoot := e.Anchor(c.written), e.AnchorAtRoot(c.written); fromApp != c.fromApp || fromRoot != c.fromRoot {
			t.Errorf("%s gave %s and %s, want %s and %s", c.written, fromApp, fromRoot, c.fromApp, c.fromRoot)
		}
	}
}
