package lang

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ctxpan/index/text"
)

var samples = []struct{ name, code, defines, uses, imports string }{
	{"a.go", "package a\nimport \"x/y\"\ntype Cart struct{}\nfunc (c *Cart) Total() Money {\n\tvar local int\n\treturn y.Sum(local)\n}\n", "Cart:3-3 Cart.Total:4-7", "Sum", "x/y"},
	{"a.py", "from .m import Base\nLIMIT = 1\nclass Cart(Base):\n    def total(self):\n        return add(1)\n", "LIMIT:2-2 Cart:3-5 Cart.total:4-5", "add", ".m.Base"},
	{"a.js", "const m = require('./m')\nclass Cart {\n  total() {\n    return add(1)\n  }\n}\nexports.run = () => 1\n", "Cart:2-6 Cart.total:3-5 run:7-7", "add", "./m"},
	{"a.ts", "import {add} from './m'\ninterface Item {\n  id: Key\n}\nexport const total = (i: Item) => add(i)\n", "Item:2-4 total:5-5", "Key", "./m"},
	{"a.tsx", "import Row from './m'\nexport function List() {\n  return <Row />\n}\n", "List:2-4", "Row", "./m"},
	{"A.java", "import a.b.Money;\nclass Cart {\n  Money total() {\n    return add(1);\n  }\n}\n", "Cart:2-6 Cart.total:3-5", "add", "a.b.Money"},
	{"a.kt", "import a.b.Money\nclass Cart {\n  fun total(): Money {\n    return add(1)\n  }\n}\n", "Cart:2-6 Cart.total:3-5", "add", "a.b.Money"},
	{"a.rs", "use crate::m::add;\nstruct Cart;\nimpl Cart {\n  fn total(&self) {\n    add(1)\n  }\n}\n", "Cart:2-2 Cart:3-7 Cart.total:4-6", "add", "crate::m::add"},
	{"a.c", "#include \"m.h\"\nint half(int);\nchar *total(void) {\n  return add(1);\n}\n", "half:2-2 total:3-5", "add", "m.h"},
	{"a.cpp", "#include <m.h>\nclass Cart {\n  int total();\n};\nint Cart::total() {\n  return ns::add(1);\n}\n", "Cart:2-4 Cart.total:3-3 Cart.total:5-7", "add", "<m.h>"},
	{"a.rb", "require_relative 'm'\nclass Cart\n  def total\n    add(1)\n  end\nend\n", "Cart:2-6 Cart.total:3-5", "add", "m"},
	{"a.php", "<?php\nuse App\\Money;\nclass Cart {\n  function total() {\n    return add(1);\n  }\n}\n", "Cart:3-7 Cart.total:4-6", "add", `App\Money`},
	{"script", "#!/usr/bin/env python3\ndef total():\n    add(1)\n", "total:2-3", "add", ""},
	{"broken.py", "def total(order:\n    return 1\n\ndef other():\n    add(1)\n", "", "add", ""},
	{"a.cs", "public class Cart\n{\n    public int Total()\n    {\n        return 1;\n    }\n}\n", "Cart:1-7 Cart.Total:3-6", "", ""},
	{"a.sh", "total() {\n  echo 1\n}\n", "total:1-3", "", ""},
	{"a.md", "# Top\ntext\n```\n# not a heading\n```\n## Sub\nmore\n# Next\n", "Top:1-7 Top.Sub:6-7 Next:8-8", "", ""},
	{"a.rst", "Top\n===\ntext\nSub\n~~~\nmore\n", "Top:1-6 Top.Sub:4-6", "", ""},
}

func TestOutlines(t *testing.T) {
	tested := map[string]bool{}
	for _, sample := range samples {
		language := Of(sample.name, sample.code)
		tested[language.Name] = true
		outline := language.Outline(sample.code)
		var defines []string
		for _, def := range outline.Definitions {
			defines = append(defines, fmt.Sprintf("%s:%d-%d", strings.TrimPrefix(def.Owner+"."+def.Name, "."), def.Lines.Start, def.Lines.End))
		}
		if got := strings.Join(defines, " "); got != sample.defines && sample.defines != "" {
			t.Errorf("%s defines %q, want %q", sample.name, got, sample.defines)
		}
		if got := fmt.Sprint(outline.UsesIn(text.Range{Start: 1, End: 99})); sample.uses != "" && !strings.Contains(got, "{"+sample.uses+" ") {
			t.Errorf("%s uses %s, want %s among them", sample.name, got, sample.uses)
		}
		if got := strings.Join(outline.Imports, " "); got != sample.imports {
			t.Errorf("%s imports %q, want %q", sample.name, got, sample.imports)
		}
	}
	for _, language := range All {
		if language.Grammar != nil && !tested[language.Name] {
			t.Errorf("%s has no sample", language.Name)
		}
	}
}

func TestRegionsCoverEveryLineOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample := rapid.SampledFrom(samples).Draw(t, "sample")
		pieces := append(strings.SplitAfter(sample.code, "\n"), sample.code, "\n", strings.Repeat("    x(1)\n", 70))
		content := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "pieces"), "")
		lines, outline := text.NewLines(content), Of(sample.name, sample.code).Outline(content)
		next := 1
		for _, region := range outline.Regions(lines) {
			if region.Start != next || region.End < region.Start {
				t.Fatalf("region %v where line %d was due", region.Range, next)
			}
			next = region.End + 1
		}
		if next != lines.Count()+1 {
			t.Fatalf("regions end at %d of %d lines", next-1, lines.Count())
		}
		for _, def := range outline.Definitions {
			if def.Signature.Start < 1 || def.Signature.End > lines.Count() || def.Lines.End > lines.Count() {
				t.Fatalf("%+v is outside %d lines", def, lines.Count())
			}
		}
	})
}
