// Package keys keeps the server's host key and the file that lists its operators' keys.
package keys

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/world/files"
)

// Host returns the host key at path, making one if there is no such file.
// A damaged key is never replaced: every past visitor would get a warning.
func Host(path string) (gossh.Signer, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := makeHost(path); err != nil {
			return nil, fmt.Errorf("make the host key: %w", err)
		}
	}
	text, err := files.Read(path, files.MaxText)
	if err != nil {
		return nil, fmt.Errorf("read the host key: %w", err)
	}
	signer, err := gossh.ParsePrivateKey([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("%s is not a private key without a passphrase (%w): restore it from a backup, or delete it to get a new one", path, err)
	}
	if flexible, ok := signer.(gossh.AlgorithmSigner); ok && rsaBits(signer.PublicKey()) > 0 { // it would sign with SHA-1 if asked
		return gossh.NewSignerWithAlgorithms(flexible, []string{gossh.KeyAlgoRSASHA512, gossh.KeyAlgoRSASHA256})
	}
	return signer, nil
}

func makeHost(path string) error {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	block, err := gossh.MarshalPrivateKey(key, "grokbox")
	if err != nil {
		return err
	}
	return files.Replace(path, func(w io.Writer) error { return pem.Encode(w, block) })
}
