package agenttest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// service is a server on loopback that keeps what it was asked, and whose behaviour can be swapped.
type service struct {
	URL string

	mu     sync.Mutex
	asked  string
	count  int
	answer answer
}

type answer func(w http.ResponseWriter, r *http.Request, body string)

func (p *project) serve(first answer) *service {
	s := &service{answer: first}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		s.asked, s.count = s.asked+fmt.Sprintln(r.Method, r.URL, r.Header.Get("Authorization"), string(body)), s.count+1
		answer := s.answer
		s.mu.Unlock()
		answer(w, r, string(body))
	}))
	p.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

func (s *service) become(next answer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answer = next
}

// heard returns the requests since it was last called.
func (s *service) heard() (asked string, count int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	asked, count, s.asked, s.count = s.asked, s.count, "", 0
	return asked, count
}

func (p *project) wasAsked(s *service, want int) string {
	p.Helper()
	asked, count := s.heard()
	if count != want {
		p.Errorf("%d requests, want %d:\n%s", count, want, asked)
	}
	return asked
}

func replies(status int, body string) answer {
	return func(w http.ResponseWriter, _ *http.Request, _ string) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func redirects(address string) answer {
	return func(w http.ResponseWriter, r *http.Request, _ string) {
		http.Redirect(w, r, address, http.StatusTemporaryRedirect)
	}
}

func hangs(_ http.ResponseWriter, r *http.Request, _ string) { <-r.Context().Done() }

func hangsUp(http.ResponseWriter, *http.Request, string) { panic(http.ErrAbortHandler) }

func quoted(s string) string {
	written, _ := json.Marshal(s)
	return string(written)
}

// says is a chat endpoint.
func says(content string) answer {
	return replies(http.StatusOK, `{"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":`+quoted(content)+`}}]}`)
}

// archon speaks as Archon's MCP server does. A tool with the reply "hang" never answers.
func archon(tools map[string]string) answer {
	return func(w http.ResponseWriter, r *http.Request, body string) {
		var result string
		message := gjson.Parse(body)
		switch method := message.Get("method").Str; {
		case method == "initialize":
			w.Header().Set("Mcp-Session-Id", "1")
			result = `{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"archon","version":"1"}}`
		case r.Header.Get("Mcp-Session-Id") != "1":
			w.WriteHeader(http.StatusBadRequest)
			return
		case method != "tools/call":
			w.WriteHeader(http.StatusAccepted)
			return
		case tools[message.Get("params.name").Str] == "hang":
			hangs(w, r, body)
			return
		default:
			result = `{"content":[{"type":"text","text":` + quoted(tools[message.Get("params.name").Str]) + `}],"isError":false}`
		}
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = fmt.Fprintf(w, "event: message\r\ndata: {\"jsonrpc\":\"2.0\",\"id\":%s,\"result\":%s}\r\n\r\n", message.Get("id").Raw, result)
	}
}

// configure writes the user's settings. A busy machine must not fail a test, so only a test of timeouts shortens them.
func (p *project) configure(settings string, values ...string) {
	for _, value := range values {
		settings = strings.Replace(settings, "%s", quoted(value), 1)
	}
	p.write(p.home+"/.config/ctxpan/config.json", `{"hook_deadline_ms": 25000, "llm_timeout_ms": 60000, "archon_timeout_ms": 60000, `+settings+"}")
}

// report packs a task as JSON, whether or not anything is found.
func (p *project) report(task string, flags ...string) (report gjson.Result, stderr string) {
	p.Helper()
	stdout, stderr := p.run("", append([]string{"sh", "-c", `ctxpan pack --format json "$@"; test $? -lt 2`, "sh", task}, flags...)...)
	return gjson.Parse(stdout), stderr
}

func (p *project) output(args ...string) string {
	p.Helper()
	stdout, _ := p.run("", args...)
	return stdout
}
