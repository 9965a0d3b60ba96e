package git

import (
	"strings"
	"testing"
)

func TestParseLink(t *testing.T) {
	for written, want := range map[string]string{
		"acme/shop":            "https://github.com/acme/shop",
		"github.com/acme/shop": "https://github.com/acme/shop",
		"https://github.com/acme/shop?tab=readme-ov-file#usage": "https://github.com/acme/shop",
		"https://github.com/acme/shop/issues/4":                 "https://github.com/acme/shop",
		"https://github.com/acme/shop/pull/7/files":             "https://github.com/acme/shop refs/pull/7/head",
		"https://github.com/acme/shop/tree/fix/a%20b/":          "https://github.com/acme/shop fix|a b",
		"https://github.com/acme/shop/blob/v1/-/a.py#L3":        "https://github.com/acme/shop v1|-|a.py",
		"https://github.com/acme/shop/releases/tag/v1":          "https://github.com/acme/shop v1",
		"https://example.com/a/b/shop/-/tree/main/x?ref_type=h": "https://example.com/a/b/shop main|x",
		"https://example.com/a/shop/-/merge_requests/2":         "https://example.com/a/shop refs/merge-requests/2/head",
		"https://example.com/a/shop/-/issues":                   "https://example.com/a/shop",
		"https://example.com/a/shop/src/branch/main/x":          "https://example.com/a/shop main|x",
		"https://example.com/a/shop/src/main/":                  "https://example.com/a/shop main",
		"https://example.com/a/b/c/shop":                        "https://example.com/a/b/c/shop",
		"https://example.com/a/b/src/shop.git":                  "https://example.com/a/b/src/shop.git",
		"git@example.com:a/b/tree/c":                            "git@example.com:a/b/tree/c",
	} {
		l, err := parseLink(written)
		if got := strings.TrimSpace(l.url + " " + l.ref + strings.Join(l.parts, "|")); got != want || err != nil {
			t.Errorf("%s: %q, %v", written, got, err)
		}
	}
}
