package lang

import (
	"slices"
	"strings"
	"testing"
)

func TestOf(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"src/A.CS", "", "csharp"},
		{"types.d.ts", "", "typescript"},
		{"bin/run", "#!/usr/bin/env python3\n", "python"},
		{"bin/run", "#!/bin/sh -e\n", "shell"},
		{"bin/run", "#!/usr/bin/perl\n", "generic"},
		{"run.unknown", "#!/bin/sh\n", "generic"},
		{"Makefile", "sh: all\n", "generic"},
	} {
		if got := Of(c.name, c.content).Name; got != c.want {
			t.Errorf("%s with %q is %s, want %s", c.name, c.content, got, c.want)
		}
	}
}

func TestNoTwoLanguagesShareAnExtensionOrAName(t *testing.T) {
	owners := map[string]string{}
	for _, language := range All {
		for _, key := range slices.Concat(language.Extensions, language.Aliases, []string{language.Name}) {
			if owner, taken := owners[key]; taken {
				t.Errorf("%s belongs to %s and to %s", key, owner, language.Name)
			}
			owners[key] = language.Name
		}
	}
}

func TestExpandStatement(t *testing.T) {
	for _, c := range []struct{ statement, want string }{
		{"a::b as c", "a::b"},
		{"a::{b, // why, {\n c::{d, e}, f,}", "a::b a::c::d a::c::e a::f"},
		{`use function A\{b, C\d as e};`, `A\b A\C\d`},
		{"import a.{B => C}, d.E", "a.B d.E"},
		{"}a{", ""},
	} {
		if got := strings.Join(expandStatement(c.statement), " "); got != c.want {
			t.Errorf("%q gives %q, want %q", c.statement, got, c.want)
		}
	}
}

func TestBlankMacros(t *testing.T) {
	for _, c := range []struct{ code, blanked string }{
		{"struct LIB_EXPORT A {};", "LIB_EXPORT"},
		{"class API A : public B {};", "API"},
		{`class LOCKABLE("m") A final {};`, `LOCKABLE("m")`},
		{"static ALWAYS_INLINE int f();", "ALWAYS_INLINE"},
		{"UPROPERTY(Meta = (A))\nint a;", "UPROPERTY(Meta = (A))"},
		{"struct POINT p;", ""},
		{"class URL final {};", ""},
		{"SIZE_T size = MAX_SIZE;", ""},
		{"enum {\n  FIRST_ONE,\n  LAST_ONE\n};", ""},
		{"#define A \\\n  LIB_API int f();", ""},
		{"CHECK_EQ(a, b);", ""},
	} {
		source := []byte(c.code)
		blankMacros(source)
		if want := strings.Replace(c.code, c.blanked, strings.Repeat(" ", len(c.blanked)), 1); string(source) != want {
			t.Errorf("%q became %q", c.code, source)
		}
	}
}
