package lang

import (
	"slices"
	"strings"
	"testing"

	"ctxpan/index/imports"
)

func TestResolve(t *testing.T) {
	project := strings.Fields(`go.mod mail/a.go mail/b.go mail/a_test.go main.go
		src/app/__init__.py src/app/db/__init__.py src/app/db/query.py src/app/json.py src/app/views.py
		web/lib/index.ts web/lib/money.ts web/page.js
		crate/src/lib.rs crate/src/net/mod.rs crate/src/net/tcp.rs my-util/src/lib.rs
		include/z/z.h lib/z.c lib/local.h
		java/com/x/A.java java/com/x/B.kt lib/rack.rb lib/rack/utils.rb app/Models/User.php app/a.php`)
	slices.Sort(project)
	for _, c := range []struct{ from, written, want string }{
		{"main.go", "example.com/shop/mail", "mail/a.go mail/b.go"},
		{"main.go", "net/mail", ""},
		{"src/app/views.py", "app.db.query.Query", "src/app/db/query.py"},
		{"src/app/views.py", "app.db.connect", "src/app/db/__init__.py"},
		{"src/app/db/query.py", "..views.show", "src/app/views.py"},
		{"src/app/db/query.py", ".connect", "src/app/db/__init__.py"},
		{"src/app/views.py", "json", ""},
		{"web/page.js", "./lib", "web/lib/index.ts"},
		{"web/page.js", "./lib/money.js", "web/lib/money.ts"},
		{"web/page.js", "@/lib/money", "web/lib/money.ts"},
		{"web/page.js", "money", ""},
		{"crate/src/lib.rs", "net", "crate/src/net/mod.rs"},
		{"crate/src/lib.rs", "crate::net::tcp::Stream", "crate/src/net/tcp.rs"},
		{"crate/src/net/tcp.rs", "super.Addr", "crate/src/net/mod.rs"},
		{"crate/src/lib.rs", "my_util::Thing", "my-util/src/lib.rs"},
		{"lib/z.c", "local.h", "lib/local.h"},
		{"lib/z.c", "<z/z.h>", "include/z/z.h"},
		{"lib/z.c", "../../outside.h", ""},
		{"java/com/x/B.kt", "com.x.A.helper", "java/com/x/A.java"},
		{"lib/rack.rb", "rack/utils", "lib/rack/utils.rb"},
		{"app/a.php", `App\Models\User`, "app/Models/User.php"},
	} {
		files := make([]imports.File, len(project))
		for i, name := range project {
			files[i] = imports.File{Path: name, Rules: Of(name, "").Imports}
		}
		from := slices.Index(project, c.from)
		files[from].Imports, files[slices.Index(project, "go.mod")].Module = []string{c.written}, "example.com/shop"
		var got []string
		for _, target := range imports.Resolve(files)[from] {
			got = append(got, project[target])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s importing %s gave %v, want %q", c.from, c.written, got, c.want)
		}
	}
}
