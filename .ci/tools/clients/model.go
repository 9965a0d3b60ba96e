package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"sync"

	"github.com/tidwall/gjson"
)

// dialect is one provider's API. Its replies are the data of server-sent events.
type dialect interface {
	// Answers returns what the tools have answered so far in a request's conversation.
	Answers(request gjson.Result) []string
	Call(s step, number int) []string
	Say(text string) []string
}

// model goes through the script, a step for each request.
type model struct {
	*httptest.Server
	dialect dialect
	logPath string

	mu       sync.Mutex
	requests []byte
	answers  []string
	strays   []string // the other hosts that were asked for
}

func startModel(d dialect, logPath string) *model {
	m := &model{dialect: d, logPath: logPath}
	m.Server = httptest.NewServer(m)
	return m
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests = fmt.Appendln(m.requests, string(body))
	switch {
	case r.URL.Host != "": // it came to the proxy
		m.strays = append(m.strays, r.URL.Host)
		http.Error(w, "no other host", http.StatusForbidden)
	case r.URL.Path == "/v1/chat/completions": // from ctxpan itself
		advise(w, r)
	case r.Method != http.MethodPost:
		http.NotFound(w, r)
	default:
		m.reply(w, gjson.ParseBytes(body))
	}
}

func advise(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Authorization") != "Bearer "+key {
		http.Error(w, "wrong key", http.StatusUnauthorized)
		return
	}
	_, _ = io.WriteString(w, `{"choices": [{"message": {"content": "{\"needed\": true}"}}]}`)
}

func (m *model) reply(w http.ResponseWriter, request gjson.Result) {
	answers := m.dialect.Answers(request)
	if len(answers) > len(m.answers) {
		m.answers = answers
	}
	events := m.dialect.Say(lastWord)
	if next := len(answers); next < len(script) {
		events = m.dialect.Call(script[next], next)
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		_, _ = fmt.Fprintf(w, "data: %s\n\n", event)
	}
}

// verify checks each answer as the model got it from the client.
func (m *model) verify(name string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	err := os.WriteFile(m.logPath, m.requests, 0o600)
	if m.strays != nil {
		err = errors.Join(err, fmt.Errorf("it tried to reach %v", m.strays))
	}
	for at, s := range script {
		if at == len(m.answers) {
			return errors.Join(err, fmt.Errorf("%s was never answered", s.tool))
		}
		if fault := expect(m.answers[at], s.wants...); fault != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", s.tool, fault))
		} else {
			log.Printf("%s: %s is answered", name, s.tool)
		}
	}
	return err
}

// stringsIn joins every string in a JSON value, since the clients wrap a tool's text in ways that change with their versions.
func stringsIn(value gjson.Result) (joined string) {
	if !value.IsObject() && !value.IsArray() {
		return value.Str + "\n"
	}
	value.ForEach(func(_, member gjson.Result) bool {
		joined += stringsIn(member)
		return true
	})
	return joined
}
