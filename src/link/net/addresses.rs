//! Which addresses to listen on, and which to show. Both choices are pure functions.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use crate::game::trim;

pub const USUAL_PORT: u16 = 3939;

/// Interfaces that lead to containers and virtual machines, not to other people.
const VIRTUAL: [&str; 11] = [
    "bridge",
    "VMware",
    "VirtualBox",
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "cni",
    "vEthernet",
];

/// The addresses to try in turn: only the one that was asked for, or else every address, on the
/// usual port and then on any. IPv4 alone is for a machine without IPv6.
pub fn to_listen_on(asked: Option<SocketAddr>) -> Vec<SocketAddr> {
    let everywhere = [IpAddr::from(Ipv6Addr::UNSPECIFIED), Ipv4Addr::UNSPECIFIED.into()];
    let on = |port: u16| everywhere.map(|address| SocketAddr::new(address, port));
    asked.map_or_else(|| [on(USUAL_PORT), on(0)].concat(), |asked| vec![asked])
}

/// Where a guest can reach a listener, the likeliest first. `interfaces` are this machine's names
/// and addresses, and `routed` is the one on its default route.
pub fn to_show(
    listening: SocketAddr,
    interfaces: &[(String, IpAddr)],
    routed: Option<IpAddr>,
) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return vec![listening];
    }
    let reachable = interfaces.iter().filter(|(_, address)| match address {
        IpAddr::V4(address) => !address.is_loopback(),
        // One of these is no use without the guest's own name for its interface.
        IpAddr::V6(it) => listening.is_ipv6() && !it.is_loopback() && !it.is_unicast_link_local(),
    });
    let mut reachable: Vec<_> = reachable.collect();
    reachable.sort_by_cached_key(|(name, address)| {
        let likelihood = match address {
            IpAddr::V4(address) if address.octets()[..2] == [192, 168] => 0,
            IpAddr::V4(address) if address.is_private() => 1,
            IpAddr::V4(address) if !address.is_link_local() => 2,
            IpAddr::V6(_) => 3,
            IpAddr::V4(_) => 4,
        };
        (
            Some(*address) != routed,
            VIRTUAL.iter().any(|prefix| name.starts_with(prefix)),
            likelihood,
        )
    });
    let addresses = reachable.into_iter().map(|&(_, address)| address);
    let addresses = addresses.chain([Ipv4Addr::LOCALHOST.into()]);
    addresses.map(|address| SocketAddr::new(address, listening.port())).collect()
}

/// What a guest typed, if it can be a host and a port.
pub fn parse_address(text: &str) -> Result<String, &'static str> {
    let text = with_port(trim(text));
    let is_whole = |(host, port): (&str, &str)| {
        !host.is_empty() && port.parse::<u16>().is_ok_and(|port| port > 0)
    };
    let checked = text.rsplit_once(':').is_some_and(is_whole).then_some(text);
    checked
        .ok_or("use what the host shows, like 192.168.1.20:3939, laptop.local:3939 or [::1]:3939")
}

/// Adds the usual port, if there is none.
pub fn with_port(typed: &str) -> String {
    match typed.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => SocketAddr::new(address, USUAL_PORT).to_string(),
        Err(_) if typed.contains(':') => typed.to_owned(),
        Err(_) => format!("{typed}:{USUAL_PORT}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::words::list;

    #[test]
    fn the_usual_port_comes_before_any_and_an_address_that_is_asked_for_stands_alone() {
        assert_eq!(list(to_listen_on(None)), "[::]:3939, 0.0.0.0:3939, [::]:0, 0.0.0.0:0");
        assert_eq!(list(to_listen_on("127.0.0.1:0".parse().ok())), "127.0.0.1:0");
    }

    #[test]
    fn the_home_network_is_shown_first_and_loopback_last() {
        let interfaces = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("wlan0", "fe80::1"),
            ("wlan0", "2001:db8::5"),
            ("tailscale0", "100.64.0.7"),
            ("wlan0", "192.168.1.20"),
        ]
        .map(|(name, address)| (name.to_owned(), address.parse().unwrap()));
        let shown = |listening: &str| list(to_show(listening.parse().unwrap(), &interfaces, None));
        assert_eq!(
            shown("[::]:9"),
            "192.168.1.20:9, 100.64.0.7:9, [2001:db8::5]:9, 172.17.0.1:9, 127.0.0.1:9"
        );
        assert_eq!(shown("0.0.0.0:9"), "192.168.1.20:9, 100.64.0.7:9, 172.17.0.1:9, 127.0.0.1:9");
        assert_eq!(shown("[::1]:9"), "[::1]:9");
        assert_eq!(list(to_show("[::]:9".parse().unwrap(), &[], None)), "127.0.0.1:9");
        let routed = to_show("[::]:9".parse().unwrap(), &interfaces, "172.17.0.1".parse().ok());
        assert_eq!(routed[0].to_string(), "172.17.0.1:9");
    }

    #[test]
    fn a_missing_port_is_the_usual_one() {
        let typed = ["laptop.local", "laptop.local:7", "::1", "[::1]", "[::1]:7", "10.0.0.1"];
        assert_eq!(
            list(typed.map(with_port)),
            "laptop.local:3939, laptop.local:7, [::1]:3939, [::1]:3939, [::1]:7, 10.0.0.1:3939"
        );
    }
}
