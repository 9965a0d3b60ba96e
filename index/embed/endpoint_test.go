package embed

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

// startEndpoint serves answer, which is given the texts of each request.
func startEndpoint(t *testing.T, answer func(w http.ResponseWriter, r *http.Request, texts []string)) Endpoint {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Model string
			Input []string
		}
		body, _ := io.ReadAll(r.Body)
		if json.Unmarshal(body, &request) != nil || request.Model != "tiny" || len(request.Input) == 0 || slices.Contains(request.Input, "") ||
			r.URL.Path != "/v1/embeddings" || r.Header.Get("Authorization") != "Bearer s3cret" {
			t.Errorf("bad request to %s: %s", r.URL, body)
		}
		answer(w, r, request.Input)
	}))
	t.Cleanup(server.Close)
	return Endpoint{URL: server.URL, Model: "tiny", Key: "s3cret", Timeout: time.Minute}
}

// answerLengths embeds each text as its length, last first.
func answerLengths(w http.ResponseWriter, _ *http.Request, texts []string) {
	var items []string
	for i, text := range slices.Backward(texts) {
		items = append(items, fmt.Sprintf(`{"index":%d,"embedding":[%d,1]}`, i, len(text)))
	}
	_, _ = fmt.Fprintf(w, `{"data":[%s]}`, strings.Join(items, ","))
}

func TestEndpointKeepsTheOrderOfTexts(t *testing.T) {
	endpoint := startEndpoint(t, answerLengths)
	var texts []string
	for i := range 3 * textsPerRequest {
		texts = append(texts, strings.Repeat("x", i))
	}
	for _, ending := range []string{"", "/", "/v1", "/embeddings", "/v1/embeddings/"} {
		spelt := endpoint
		spelt.URL += ending
		vectors, err := spelt.Embed(t.Context(), texts)
		must(t, err)
		for i := range texts {
			if vectors[i][0] != float32(max(i, 1)) || spelt.ID() != endpoint.ID() {
				t.Fatalf("%s: text %d got %v", spelt.URL, i, vectors[i])
			}
		}
	}
}

func TestEndpointShortensOnlyWhatIsTooLong(t *testing.T) {
	endpoint := startEndpoint(t, func(w http.ResponseWriter, r *http.Request, texts []string) {
		if slices.ContainsFunc(texts, func(text string) bool { return len(text) > 1000 }) {
			http.Error(w, `{"error":{"code":500,"message":"input is too large to process"}}`, http.StatusInternalServerError)
			return
		}
		answerLengths(w, r, texts)
	})
	vectors, err := endpoint.Embed(t.Context(), []string{strings.Repeat("x", 1000), strings.Repeat("é", 9000), "x"})
	must(t, err)
	if vectors[0][0] != 1000 || vectors[1][0] < 600 || vectors[2][0] != 1 {
		t.Errorf("embedded the lengths %v", vectors)
	}
}

func TestEndpointIsAskedAgainWhenBusy(t *testing.T) {
	var calls atomic.Int32
	endpoint := startEndpoint(t, func(w http.ResponseWriter, r *http.Request, texts []string) {
		if calls.Add(1) == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		answerLengths(w, r, texts)
	})
	if vectors, err := endpoint.Embed(t.Context(), []string{"abc"}); err != nil || vectors[0][0] != 3 {
		t.Errorf("got %v and %v", vectors, err)
	}
}

func TestEndpointIsNotSwamped(t *testing.T) {
	var open atomic.Int32
	endpoint := startEndpoint(t, func(w http.ResponseWriter, r *http.Request, texts []string) {
		if count := open.Add(1); count > maxOpenRequests {
			t.Errorf("%d requests at once", count)
		}
		time.Sleep(10 * time.Millisecond)
		open.Add(-1)
		answerLengths(w, r, texts)
	})
	var callers errgroup.Group
	for range 16 {
		callers.Go(func() error {
			_, err := endpoint.Embed(t.Context(), []string{"a"})
			return err
		})
	}
	must(t, callers.Wait())
}

func TestEndpointFailuresAreNamed(t *testing.T) {
	elsewhere := startEndpoint(t, answerLengths)
	const malformed = "not one vector for each text"
	for _, reply := range []struct {
		status     int
		body, want string
	}{
		{200, ``, malformed},
		{200, `<html>`, malformed},
		{200, `{"data":[]}`, malformed},
		{200, `{"data":[{"index":0,"embedding":[]},{"index":1,"embedding":[]}]}`, malformed},
		{200, `{"data":[{"index":0,"embedding":[1]},{"index":0,"embedding":[1]}]}`, malformed},
		{200, `{"data":[{"index":0,"embedding":[1]},{"index":2,"embedding":[1]}]}`, malformed},
		{200, `{"data":[{"index":0,"embedding":[1]},{"index":1,"embedding":[1,2]}]}`, malformed},
		{200, `{"data":[{"index":0,"embedding":[1]},{"index":1,"embedding":[1e99]}]}`, malformed},
		{307, ``, "307 Temporary Redirect"},
		{400, `{"error":"the input length exceeds the context length"}`, "exceeds the context length"},
		{401, `{"error":{"message":"s3cret is wrong","code":null}}`, "401 Unauthorized: [key] is wrong"},
		{404, `{"error":{"message":"model not found","code":404}}`, "model not found"},
		{404, `404 page not found`, "usually ends in /v1"},
		{429, ``, "429 Too Many Requests"},
		{500, `oops`, "500 Internal Server Error"},
	} {
		endpoint := startEndpoint(t, func(w http.ResponseWriter, _ *http.Request, _ []string) {
			w.Header().Set("Location", elsewhere.URL+"/v1/embeddings")
			w.WriteHeader(reply.status)
			_, _ = io.WriteString(w, reply.body)
		})
		_, err := endpoint.Embed(t.Context(), []string{"a", "b"})
		wantError(t, err, reply.want)
	}
}

func TestASlowEndpointIsGivenUp(t *testing.T) {
	for _, start := range []string{"", `{"data":[`} {
		endpoint := startEndpoint(t, func(w http.ResponseWriter, r *http.Request, _ []string) {
			if start != "" {
				_, _ = io.WriteString(w, start)
				_ = http.NewResponseController(w).Flush()
			}
			<-r.Context().Done()
		})
		endpoint.Timeout = 200 * time.Millisecond
		_, err := endpoint.Embed(t.Context(), []string{"a"})
		wantError(t, err, "no answer in 200ms")
	}
}

func TestEndpointWaitsAsLongAsItIsAsked(t *testing.T) {
	var calls atomic.Int32
	busyOnce := func(wait string) Endpoint {
		calls.Store(0)
		return startEndpoint(t, func(w http.ResponseWriter, r *http.Request, texts []string) {
			if calls.Add(1) > 1 {
				answerLengths(w, r, texts)
				return
			}
			w.Header().Set("Retry-After", wait)
			w.WriteHeader(http.StatusTooManyRequests)
		})
	}
	for wait, least := range map[string]time.Duration{"1": time.Second, "soon": 0, "-5": 0, "Mon, 02 Jan 2006 15:04:05 GMT": 0} {
		started := time.Now()
		_, err := busyOnce(wait).Embed(t.Context(), []string{"a"})
		if waited := time.Since(started); err != nil || waited < least {
			t.Errorf("asked for %q, waited %v and got %v", wait, waited, err)
		}
	}
	for _, wait := range []string{"3600", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)} {
		_, err := busyOnce(wait).Embed(t.Context(), []string{"a"})
		wantError(t, err, "429 Too Many Requests; it asks for a wait of ")
		if calls.Load() != 1 {
			t.Errorf("asked for %q, and was tried again", wait)
		}
	}
}
