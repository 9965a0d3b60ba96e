// Package service holds what ctxpan's HTTP clients share.
package service

import (
	"errors"
	"net/http"
	"net/url"
)

// MaxRedirects is the most that one request follows.
const MaxRedirects = 5

// Client follows no redirect to another host, which would send it text that the user meant for this one.
func Client() *http.Client {
	return &http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) > MaxRedirects || !SameOrigin(next.URL, via[0].URL) {
			return http.ErrUseLastResponse
		}
		return nil
	}}
}

// SameOrigin reports whether two addresses have one scheme, host and port.
func SameOrigin(a, b *url.URL) bool { return a.Scheme == b.Scheme && a.Host == b.Host }

// WithoutAddress drops the URL from an error, since its query may hold a key.
func WithoutAddress(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}
