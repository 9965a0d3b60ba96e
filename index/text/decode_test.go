package text

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"
)

func TestTextSurvivesItsEncoding(t *testing.T) {
	for _, c := range []struct{ encoding, content string }{
		{"utf-8", "const key = `${a}\x00${b}`;\n"},
		{"utf-8", "s='\x00'\n"},
		{"utf-8", "export const key = (row) => [row.a, row.b].join('\x00') + '\x00\x01' + row.name;\n"},
		{"latin1", "name=José\n"},
		{"latin1", "é"},
		{"latin1", "city=München\n"},
		{"latin1", "año=1\n"},
		{"latin1", "Größe\n"},
		{"latin1", "# © Müller\n"},
		{"latin1", "t = '5°C'\n"},
		{"latin1", "sep = '\x00' # séparateur des clés\n"},
		{"windows-1252", "price=5€\n"},
		{"shift_jis", "# 請求書の合計金額を計算する。消費税を含む。\n"},
		{"utf-16le", "\uFEFFgröße\n"},
	} {
		charset, _ := htmlindex.Get(c.encoding)
		data, _ := charset.NewEncoder().Bytes([]byte(c.content))
		got, encoding, err := Decode(data)
		if got != strings.TrimPrefix(c.content, "\uFEFF") || err != nil || (encoding == "") != (c.encoding == "utf-8") {
			t.Errorf("%q in %s gave %q as %q, %v", c.content, c.encoding, got, encoding, err)
		}
	}
}

func TestBinaryIsNotText(t *testing.T) {
	prose := strings.Repeat("some ordinary text\n", 500)
	for name, data := range map[string]string{
		"image":         "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
		"short image":   "\x89PNG\x00 and a line\n",
		"archive":       "notes.txt" + strings.Repeat("\x00", 100) + prose,
		"document":      "%PDF-1.4\n" + prose[:3000] + "x\x9c\x00\x01\xe3\x02" + prose,
		"small numbers": "\x00\x01\x02",
		"short noise":   "\xf3\x01\x9a\x17\xc0",
	} {
		if _, _, err := Decode([]byte(data)); !errors.Is(err, ErrBinary) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestAStrayByteLeavesTheRestOfUTF8Alone(t *testing.T) {
	valid := strings.Repeat("# Grüße für Müller, and some ordinary words\n", 5)
	if got, encoding, err := Decode([]byte(valid + "caf\xe9\n")); got != valid+"caf\uFFFD\n" || encoding != "UTF-8" {
		t.Errorf("got %q as %q, %v", got, encoding, err)
	}
}
