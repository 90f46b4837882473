//! A host that is written from `protocol.md` alone, and says what a test tells it to.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread::{self, JoinHandle};

use spake2::{Ed25519Group, Identity, Password, Spake2};

fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (listener, address)
}

/// Says this with no handshake. The thread returns all that it was sent.
pub fn plain_host(speech: &'static str) -> (String, JoinHandle<Vec<u8>>) {
    let (listener, address) = listen();
    let heard = thread::spawn(move || {
        let (mut stream, mut heard) = (listener.accept().unwrap().0, Vec::new());
        stream.write_all(speech.as_bytes()).unwrap();
        let _ = stream.read_to_end(&mut heard);
        heard
    });
    (address, heard)
}

/// Says each of these to one connection, in turn, and then keeps it open.
pub fn fake_host<const N: usize>(speeches: [String; N]) -> String {
    let (listener, address) = listen();
    thread::spawn(move || {
        for (speech, stream) in speeches.iter().zip(listener.incoming()) {
            let mut stream = stream.unwrap();
            let mut noise = shake_hands(&stream);
            for chunk in speech.as_bytes().chunks(8192) {
                let mut sealed = vec![0; chunk.len() + 16];
                noise.write_message(chunk, &mut sealed).unwrap();
                let _ =
                    stream.write_all(&[&(sealed.len() as u16).to_be_bytes()[..], &sealed].concat());
            }
            let _ = io::copy(&mut stream, &mut io::sink());
        }
    });
    address
}

fn shake_hands(mut stream: &TcpStream) -> snow::TransportState {
    let mut lines = BufReader::new(stream).lines();
    let mut data = || {
        let message: serde_json::Value =
            serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        hex::decode(message["data"].as_str().unwrap()).unwrap()
    };
    writeln!(stream, r#"{{"type":"hello","version":2,"encrypts":true}}"#).unwrap();
    let (guest, host) = (Identity::new(b"tictactoe guest"), Identity::new(b"tictactoe host"));
    let (spake2, message) =
        Spake2::<Ed25519Group>::start_b(&Password::new("open-sesame"), &guest, &host);
    let key: [u8; 32] = spake2.finish(&data()).unwrap().try_into().unwrap();
    writeln!(stream, r#"{{"type":"spake2","data":"{}"}}"#, hex::encode(message)).unwrap();

    let builder = snow::Builder::new("Noise_NNpsk0_25519_ChaChaPoly_SHA256".parse().unwrap());
    let mut noise = builder.psk(0, &key).unwrap().build_responder().unwrap();
    noise.read_message(&data(), &mut []).unwrap();
    let mut message = [0; 48];
    noise.write_message(&[], &mut message).unwrap();
    writeln!(stream, r#"{{"type":"noise","data":"{}"}}"#, hex::encode(message)).unwrap();
    noise.into_transport_mode().unwrap()
}
