package enginetest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"ctxpan/engine"
	"ctxpan/engine/config"
	"ctxpan/engine/models"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
)

// serve starts an embeddings endpoint in front of model, whose vectors are reversed while swapped is set.
func (p *project) serve(model *spy, swapped *atomic.Bool) (*httptest.Server, config.Model) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		_ = json.NewDecoder(r.Body).Decode(&request)
		vectors, _ := model.Embed(r.Context(), request.Input)
		model.mu.Lock()
		defer model.mu.Unlock()
		model.texts = append(model.texts, request.Input...)
		type item struct {
			Index     int
			Embedding []float32
		}
		var reply struct{ Data []item }
		for i, vector := range vectors {
			if swapped.Load() {
				slices.Reverse(vector)
			}
			reply.Data = append(reply.Data, item{i, vector})
		}
		_ = json.NewEncoder(w).Encode(reply)
	}))
	p.tb.Cleanup(server.Close)
	p.tb.Setenv("CTXPAN_MODEL", "")
	return server, config.Model{Endpoint: server.URL, Timeout: 60}
}

func (p *project) ask(settings config.Model, query string) (named cosinesByPath, err error) {
	model, err := models.Find(settings)
	p.check(err)
	err = p.open().With(p.tb.Context(), func(snapshot *index.Snapshot) error {
		comparison, err := model.Compare(p.tb.Context(), snapshot, query, nil, index.Observer{})
		named = byPath(snapshot, comparison.Cosines)
		return err
	})
	return named, err
}

func TestAnEndpointSeesNoSecrets(t *testing.T) {
	const token, keyLine = "ghp_" + "R7xKq2LmZp9TvB4nWc8YdF3hJs6GaE1uXo5N", "MIIEowIBAAKCAQEAq7BFUpkGp3+LQmlQYx2eqzDV+xeG8kx/sQFV18S5JhzGeIJN"
	p := newProject(t)
	p.write("client.py", "def connect():\n    return Client('"+token+"')\n")
	p.write("notes.md", "# Use "+token+"\n\nText.\n")
	// The key is longer than a region, so most of its pieces show no sign of what they are.
	p.write("keys.py", "KEY = '''-----BEGIN RSA "+"PRIVATE KEY-----\n"+strings.Repeat(keyLine+"\n", 130)+"-----END RSA PRIVATE KEY-----'''\n")
	p.write(".env", "PASSWORD=hunter2\n")
	model := p.spy()
	_, settings := p.serve(model, &atomic.Bool{})
	_, err := p.ask(settings, "why is "+token+" refused")
	p.check(err)
	sent := strings.Join(model.take(), "\n")
	for text, want := range map[string]bool{token: false, keyLine: false, "hunter2": false, "def connect": true, "KEY =": true, "Text.": true, "refused": true} {
		if strings.Contains(sent, text) != want {
			t.Errorf("sent %q: %v", text, !want)
		}
	}
}

func TestAnEndpointThatSwapsItsModelIsNoticed(t *testing.T) {
	p := newShop(t)
	var swapped atomic.Bool
	server, settings := p.serve(p.spy(), &swapped)
	before, err := p.ask(settings, "login")
	p.check(err)
	p.wantAsAfresh(before, "asking an endpoint")
	swapped.Store(true)
	// Reversing every vector changes no cosine, unless some are left as they were.
	if after, err := p.ask(settings, "login"); err != nil || !reflect.DeepEqual(after, before) {
		t.Errorf("the old model's vectors were used, with the error %v", err)
	}
	server.Close()
	if _, err := p.ask(settings, "login"); err == nil || !strings.HasPrefix(err.Error(), "cannot use the model at 127.0.0.1:") {
		t.Errorf("with the server gone, got %v", err)
	}
}

func TestTheModelIsOfferedUntilThereIsOne(t *testing.T) {
	p := newProject(t)
	t.Setenv("CTXPAN_MODEL", "")
	t.Setenv("HF_HUB_CACHE", t.TempDir())
	for settings, want := range map[config.Model]string{
		{}: models.Default, {Name: "acme/tiny"}: "acme/tiny", {Name: "off"}: "", {Name: "/no/folder"}: "", {Endpoint: "http://unused.invalid"}: "",
	} {
		if got := models.Suggestion(settings); got != want {
			t.Errorf("%+v offers %q, want %q", settings, got, want)
		}
	}
	_, err := models.Pull(t.Context(), config.Model{}, tinyModel, nil)
	p.check(err)
	if models.Suggestion(config.Model{}) != "" {
		t.Error("a model is offered after a pull")
	}
}

func TestAnEndpointSeesNothingThatASearchExcludes(t *testing.T) {
	p := newProject(t)
	p.write("pay/salaries.py", "def bonus():\n    return 'for the director'\n")
	p.write("cart.py", "def total():\n    return 'of the basket'\n")
	model := p.spy()
	_, settings := p.serve(model, &atomic.Bool{})
	t.Setenv("CTXPAN_MODEL", "")
	e, err := engine.Open(t.Context(), p.root)
	p.check(err)
	defer e.Close()
	e.Settings.Model = settings
	_, err = e.Search(t.Context(), retrieve.Request{Task: "sum up the basket", Excludes: []string{"pay"}})
	p.check(err)
	if sent := strings.Join(model.take(), "\n"); strings.Contains(sent, "director") || !strings.Contains(sent, "of the basket") {
		t.Errorf("sent %q", sent)
	}
}
