//! Some of the sets again, imported for other memory. The build script lists them too.

mod arena {
    corpus::memory!(ieee1609dot2, 7, "arena.rs", in_arena, |_| None);
    corpus::memory!(its, 4, "arena.rs", in_arena, |_| None);
    corpus::memory!(ldap, 59, "arena.rs", in_arena, |_| None);
    corpus::memory!(pkix, 3, "arena.rs", in_arena, |_| None);
    corpus::memory!(x691_a3, 2, "arena.rs", in_arena, |_| None);
}

mod in_place {
    corpus::memory!(its, 4, "heapless.rs", inlined, |_| None);
    corpus::memory!(x691_a1, 5, "heapless.rs", inlined, |_| None);
    corpus::memory!(x691_a3, 2, "heapless.rs", inlined, |_| None);
    corpus::memory!(x691_a4, 2, "heapless.rs", inlined, |_| None);
}
