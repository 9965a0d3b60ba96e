package xref

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"ctxpan/index"
	"ctxpan/index/text"
)

const mailer = `
-- go.mod --
module m
-- mail/mail.go --
package mail

import "strings"

type Sender interface{ Send(string) }

type SMTP struct{ queue Queue }

func (s *SMTP) Send(to string) {
	address := clean(to)
	s.queue.Push(strings.ToLower(address))
	s.queue.Push(address)
	find().FlushAll()
}

func clean(to string) string { return to }
-- mail/queue.go --
package mail

type Queue struct{}

func (Queue) Push(string) {}

func (Queue) FlushAll() {}

type Stack struct{}

// Push is not the queue's.
func (Stack) Push(string) {}
-- mail/mail_test.go --
package mail

func TestWhole(t *testing.T) { new(SMTP).Send("") }

func TestSend(t *testing.T) { new(SMTP).Send("") }

func TestAny(t *testing.T) { pick().Send("") }

func TestStack(t *testing.T) { Stack{}.Push("") }
`

func describe(r *Resolver, sites []Site) string {
	var described []string
	for _, site := range sites {
		described = append(described, fmt.Sprintf("%s:%d %s", r.Files[site.File].Path, site.Signature.Start, site.Noun()))
	}
	return strings.Join(described, ", ")
}

func openMailer(t *testing.T) (*Resolver, func(string) index.ID) {
	r := open(t, txtar.Parse([]byte(mailer)).Files)
	return r, func(path string) index.ID {
		id, _ := r.Find(path)
		return id
	}
}

func TestParseQuery(t *testing.T) {
	for written, want := range map[string][3]string{
		"send":                   {"", "", "send"},
		"Mailer.send()":          {"", "Mailer", "send"},
		"a::b::Mailer::send":     {"", "Mailer", "send"},
		"Mailer#send":            {"", "Mailer", "send"},
		"(*Mailer).Send":         {"", "Mailer", "Send"},
		"Mailer.#send":           {"", "Mailer", "#send"},
		"#send":                  {"", "", "#send"},
		"./mail/a.py:send":       {"mail/a.py", "", "send"},
		"mail/a.cc:Mailer::send": {"mail/a.cc", "Mailer", "send"},
	} {
		if q := ParseQuery(written); [3]string{q.Path, q.Owner, q.Name} != want {
			t.Errorf("%s gives %+v, want %q", written, q, want)
		}
	}
}

func TestDefinitions(t *testing.T) {
	r, _ := openMailer(t)
	for written, want := range map[string]string{
		"Push":           "mail/queue.go:5 method, mail/queue.go:12 method",
		"Stack.Push":     "mail/queue.go:12 method",
		"mail.clean":     "mail/mail.go:16 function",
		"mail.go:Send":   "mail/mail.go:5 declaration, mail/mail.go:9 method",
		"mail:SMTP.Send": "mail/mail.go:9 method",
		"SMTP.queue":     "mail/mail.go:7 field",
		"queue.go:Send":  "",
		"SMTP.Push":      "",
		"address":        "",
	} {
		if got := describe(r, r.Definitions(ParseQuery(written))); got != want {
			t.Errorf("%s is defined at %q, want %q", written, got, want)
		}
	}
}

func TestAt(t *testing.T) {
	r, file := openMailer(t)
	for _, c := range []struct {
		path string
		line int
		name string
		kind Kind
		want string
	}{
		{"mail/mail.go", 11, "Push", Certain, "mail/queue.go:5 method"},
		{"mail/mail.go", 13, "FlushAll", Possible, "mail/queue.go:7 method"},
		{"mail/mail.go", 11, "address", unrelated, ""},
		{"mail/mail.go", 11, "ToLower", unrelated, ""},
		{"mail/queue.go", 12, "Push", Certain, "mail/queue.go:12 method"},
		{"mail/queue.go", 11, "Push", Possible, "mail/queue.go:5 method, mail/queue.go:12 method"},
		{"mail/mail_test.go", 7, "Send", Possible, "mail/mail.go:9 method, mail/mail.go:5 declaration"},
	} {
		found := r.At(file(c.path), c.line, c.name)
		if got := describe(r, found.Sites); got != c.want || found.Kind != c.kind {
			t.Errorf("%s at %s:%d is %v: %q, want %v: %q", c.name, c.path, c.line, found.Kind, got, c.kind, c.want)
		}
	}
}

func TestReferences(t *testing.T) {
	r, file := openMailer(t)
	var got []string
	for _, ref := range r.References(file("mail/mail.go"), text.Range{Start: 10, End: 14}) {
		got = append(got, fmt.Sprint(ref.Line, " ", ref.Name, " ", ref.Kind, " ", ref.IsCall))
	}
	want := []string{"10 clean certain true", "11 queue certain false", "11 Push certain true", "13 FlushAll possible true"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestImplementations(t *testing.T) {
	r, _ := openMailer(t)
	abstract, concrete := r.Definitions(ParseQuery("Sender.Send")), r.Definitions(ParseQuery("SMTP.Send"))
	if got := r.Implementations(abstract[0]); !slices.Equal(got, concrete) {
		t.Errorf("Sender.Send is implemented by %q", describe(r, got))
	}
	if got := r.Implementations(r.Definitions(ParseQuery("Queue.Push"))[0]); got != nil {
		t.Errorf("Queue.Push is implemented by %q", describe(r, got))
	}
}

func TestTests(t *testing.T) {
	r, _ := openMailer(t)
	for written, want := range map[string][]string{
		"SMTP.Send":  {"TestSend certain ", "TestWhole certain ", "TestAny possible "},
		"Queue.Push": {"TestSend possible Send", "TestWhole possible Send"},
		"Stack.Push": {"TestStack certain "},
	} {
		var got []string
		for _, test := range r.Tests(r.Definitions(ParseQuery(written))[0]) {
			got = append(got, fmt.Sprint(test.Name, " ", test.Kind, " ", test.Through))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s is tested by %q, want %q", written, got, want)
		}
	}
}
