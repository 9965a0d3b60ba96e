package embed

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

const modelName = "acme/tiny"

// mockHub serves one model as the hub does: small files itself, and the weights from a store on another port.
type mockHub struct {
	mu         sync.Mutex
	commit     string
	files      map[string][]byte
	store      http.HandlerFunc // stands in for the store, if set
	isOwnStore bool             // the store is on the hub's own host, as with some mirrors
	gets       []string         // the file, range and authorisation of each download
}

func (m *mockHub) change(edit func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	edit()
}

func (m *mockHub) publish(t *testing.T, commit, dir string) {
	m.change(func() {
		m.commit, m.files = strings.Repeat(commit, 40), map[string][]byte{}
		for _, name := range []string{tokenizerFile, configFile, weightsFile} {
			m.files[name] = read(t, dir, name)
		}
	})
}

func (m *mockHub) downloads() (gets []string) {
	m.change(func() { gets, m.gets = m.gets, nil })
	return gets
}

func startHub(t *testing.T) *mockHub {
	isolate(t)
	m := &mockHub{}
	m.publish(t, "a", "testdata/plain")
	serve := func(w http.ResponseWriter, r *http.Request) {
		name := path.Base(r.URL.Path)
		if r.Method == http.MethodGet {
			m.gets = append(m.gets, strings.TrimSpace(name+" "+r.Header.Get("Range")+r.Header.Get("Authorization")))
		}
		if name == weightsFile && m.store != nil {
			m.store(w, r)
			return
		}
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(m.files[name]))
	}
	store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { m.change(func() { serve(w, r) }) }))
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.mu.Lock()
		defer m.mu.Unlock()
		name := path.Base(r.URL.Path)
		data := m.files[name]
		if strings.HasPrefix(r.URL.Path, "/store/") {
			w.Header().Set("Etag", `"the store's own"`)
			serve(w, r)
			return
		}
		w.Header().Set("X-Repo-Commit", m.commit)
		switch {
		case strings.HasPrefix(r.URL.Path, "/api/resolve-cache/"):
			w.Header().Set("Etag", fmt.Sprintf(`W/"%x"`, sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(data), data))))
			serve(w, r)
		case !strings.HasPrefix(r.URL.Path, "/"+modelName+"/resolve/"):
			w.WriteHeader(http.StatusUnauthorized)
		case data == nil:
			w.Header().Set("X-Error-Code", "EntryNotFound")
			w.WriteHeader(http.StatusNotFound)
		case name == weightsFile:
			w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(data)))
			w.Header().Set("X-Linked-Size", strconv.Itoa(len(data)))
			address := "/store/" + name
			if !m.isOwnStore {
				address = store.URL + address
			}
			http.Redirect(w, r, address, http.StatusFound)
		default:
			http.Redirect(w, r, "/api/resolve-cache/"+name, http.StatusTemporaryRedirect)
		}
	}))
	t.Cleanup(store.Close)
	t.Cleanup(hub.Close)
	t.Setenv("HF_ENDPOINT", hub.URL+"/")
	return m
}

func pull(t *testing.T, name string) (string, error) {
	return UserHub().Pull(t.Context(), name, func(int64, int64) {})
}

func wantDownloads(t *testing.T, m *mockHub, want ...string) {
	t.Helper()
	if got := m.downloads(); !slices.Equal(got, want) {
		t.Errorf("downloaded %q, want %q", got, want)
	}
}

func TestPullFillsTheHubsCache(t *testing.T) {
	m := startHub(t)
	t.Setenv("HF_TOKEN", "token")
	var reports [][2]int64
	dir, err := UserHub().Pull(t.Context(), modelName, func(done, total int64) { reports = append(reports, [2]int64{done, total}) })
	must(t, err)
	wantDownloads(t, m, "tokenizer.json Bearer token", "config.json Bearer token", "model.safetensors")
	size := int64(len(m.files[tokenizerFile]) + len(m.files[configFile]) + len(m.files[weightsFile]))
	if reports[0][0] >= size || reports[len(reports)-1] != [2]int64{size, size} {
		t.Errorf("progress %v, want it to end at %d", reports, size)
	}
	repository := filepath.Join(os.Getenv("HOME"), ".cache/huggingface/hub/models--acme--tiny")
	blob := filepath.Join(repository, "blobs", fmt.Sprintf("%x", sha256.Sum256(m.files[weightsFile])))
	if found, _ := UserHub().Find(modelName); found != dir || dir != filepath.Join(repository, "snapshots", string(read(t, repository, "refs/main"))) {
		t.Errorf("pulled into %s, and found %s", dir, found)
	}

	_, err = pull(t, modelName)
	must(t, err)
	wantDownloads(t, m)

	must(t, os.WriteFile(blob, []byte("damaged"), 0o600))
	_, err = pull(t, modelName)
	must(t, err)
	wantDownloads(t, m, "model.safetensors")

	m.publish(t, "b", "testdata/mapped")
	newer, err := pull(t, modelName)
	must(t, err)
	if open(t, newer).Dimensions != 16 {
		t.Error("the newer commit was not pulled")
	}
}

func TestPullKeepsTheMetadataOfARedirectOnTheSameHost(t *testing.T) {
	m := startHub(t)
	m.change(func() { m.isOwnStore = true })
	dir, err := pull(t, modelName)
	must(t, err)
	if !bytes.Equal(read(t, dir, weightsFile), m.files[weightsFile]) {
		t.Error("the weights differ")
	}
}

func TestAFailedPullKeepsTheOldModel(t *testing.T) {
	weights := read(t, "testdata/mapped", weightsFile)
	half := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(weights)))
		_, _ = w.Write(weights[:1000])
		_ = http.NewResponseController(w).Flush()
	}
	for want, failure := range map[string]struct {
		store http.HandlerFunc
		next  string
	}{
		"pull again to resume": {half, "model.safetensors bytes=1000-"},
		"no answer in 500ms":   {func(w http.ResponseWriter, r *http.Request) { half(w, r); <-r.Context().Done() }, "model.safetensors bytes=1000-"},
		"its checksum":         {func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, len(weights))) }, "model.safetensors"},
		"the download stopped": {func(http.ResponseWriter, *http.Request) {}, "model.safetensors"},
		"502 Bad Gateway":      {func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }, "model.safetensors"},
	} {
		t.Run(want, func(t *testing.T) {
			m := startHub(t)
			old, err := pull(t, modelName)
			must(t, err)
			m.publish(t, "b", "testdata/mapped")
			m.change(func() { m.store = failure.store })
			if strings.HasPrefix(want, "no answer") {
				t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.5")
			}
			_, err = pull(t, modelName)
			wantError(t, err, want)
			if dir, found := UserHub().Find(modelName); !found || dir != old {
				t.Errorf("found %q, want the old model", dir)
			}
			t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "")
			m.change(func() { m.store, m.gets = nil, nil })
			_, err = pull(t, modelName)
			must(t, err)
			if got := m.downloads(); !slices.Contains(got, failure.next) {
				t.Errorf("then downloaded %q, want %q", got, failure.next)
			}
		})
	}
}

func TestPullSaysWhatIsWrong(t *testing.T) {
	m := startHub(t)
	_, err := pull(t, "acme/other")
	wantError(t, err, "check the name")
	_, err = pull(t, "acme/../tiny")
	wantError(t, err, "OWNER/NAME")
	m.change(func() { m.files[weightsFile] = []byte("not weights") })
	_, err = pull(t, modelName)
	wantError(t, err, "not a safetensors file")
	m.change(func() { m.files[weightsFile] = nil })
	_, err = pull(t, modelName)
	wantError(t, err, "it has no model.safetensors")
	m.change(func() { m.commit = "../elsewhere" })
	_, err = pull(t, modelName)
	wantError(t, err, "check HF_ENDPOINT")
	if dir, found := UserHub().Find(modelName); found {
		t.Errorf("found %s", dir)
	}
}

func TestATransformersWeightsAreNotPulled(t *testing.T) {
	m := startHub(t)
	m.change(func() { m.files[configFile] = []byte(`{"model_type": "bert"}`) })
	_, err := pull(t, modelName)
	wantError(t, err, `it is a "bert" model`)
	wantDownloads(t, m, tokenizerFile, configFile)
	m.change(func() { m.files[configFile] = []byte(`{"model_type": "model2vec"}`) })
	_, err = pull(t, modelName)
	must(t, err)
}

func TestOfflinePullsOnlyFromTheCache(t *testing.T) {
	m := startHub(t)
	t.Setenv("HF_HUB_OFFLINE", "Yes")
	_, err := pull(t, modelName)
	wantError(t, err, "HF_HUB_OFFLINE is set")
	wantDownloads(t, m)
	t.Setenv("HF_HUB_OFFLINE", "0")
	online, err := pull(t, modelName)
	must(t, err)
	m.publish(t, "b", "testdata/mapped")
	t.Setenv("HF_HUB_OFFLINE", "1")
	if offline, err := pull(t, modelName); err != nil || offline != online {
		t.Errorf("got %q and %v, want %q", offline, err, online)
	}
}

func TestTheHubsVariablesMoveItsCache(t *testing.T) {
	home := isolate(t)
	for _, step := range [][3]string{
		{"XDG_CACHE_HOME", "/xdg", "/xdg/huggingface/hub"}, {"HF_HOME", "~/hf", home + "/hf/hub"}, {"HF_HUB_CACHE", "/models", "/models"},
	} {
		t.Setenv(step[0], step[1])
		if UserHub().Cache != filepath.FromSlash(step[2]) {
			t.Errorf("with %s the cache is %s", step[0], UserHub().Cache)
		}
	}
}
