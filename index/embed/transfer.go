package embed

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ctxpan/index/service"
)

const defaultPatience = 30 * time.Second

// send asks for address from an offset on. It gives up whenever the hub is silent for too long.
// A HEAD request is not followed to another host, and the token is never sent to one.
func (h Hub) send(ctx context.Context, method, address string, offset int64) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	body := &watchedBody{downloadTimeout: downloadTimeout(), cancel: cancel}
	body.timer = time.AfterFunc(body.downloadTimeout, func() { cancel(fmt.Errorf("no answer in %v", body.downloadTimeout)) })
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		body.stop()
		return nil, fmt.Errorf("check HF_ENDPOINT: %w", service.WithoutAddress(err))
	}
	request.Header.Set("User-Agent", "ctxpan")
	request.Header.Set("Accept-Encoding", "identity") // or the size and checksum would be those of the compressed file
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	if token := h.token(); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	client := service.Client()
	if method == http.MethodGet { // a large file is in a store on another host
		client.CheckRedirect = followWithoutToken
	}
	response, err := client.Do(request)
	if err != nil {
		body.stop()
		return nil, fmt.Errorf("cannot reach %s: %w", request.URL.Host, service.WithoutAddress(err))
	}
	body.ReadCloser, response.Body = response.Body, body
	return response, nil
}

func followWithoutToken(next *http.Request, via []*http.Request) error {
	if !service.SameOrigin(next.URL, via[0].URL) {
		next.Header.Del("Authorization")
	}
	if len(via) > service.MaxRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

func downloadTimeout() time.Duration {
	if downloadTimeout, err := time.ParseDuration(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT") + "s"); err == nil && downloadTimeout > 0 {
		return downloadTimeout
	}
	return defaultPatience
}

func (h Hub) token() string {
	if isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
		return ""
	}
	saved, _ := os.ReadFile(cmp.Or(os.Getenv("HF_TOKEN_PATH"), filepath.Join(h.home, "token")))
	return strings.TrimSpace(cmp.Or(os.Getenv("HF_TOKEN"), string(saved)))
}

// watchedBody puts off a timer for as long as bytes arrive.
type watchedBody struct {
	io.ReadCloser
	downloadTimeout time.Duration
	timer           *time.Timer
	cancel          context.CancelCauseFunc
}

func (b *watchedBody) Read(into []byte) (int, error) {
	b.timer.Reset(b.downloadTimeout)
	return b.ReadCloser.Read(into)
}

func (b *watchedBody) Close() error {
	defer b.stop()
	return b.ReadCloser.Close()
}

func (b *watchedBody) stop() {
	b.timer.Stop()
	b.cancel(nil)
}
