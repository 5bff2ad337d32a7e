#!/usr/bin/env escript
%%! +S 1 +sbwt none +sbwtdcpu none +sbwtdio none
%% Decodes messages with Erlang's asn1 and encodes them again; mod.rs gives the protocol.
%%
%% The code that asn1ct generates is evaluated, not compiled: NR RRC is 450,000 lines of it.
-mode(compile).

main([File]) ->
    {ok, Text} = file:read_file(File),
    Lines = string:lexemes(unicode:characters_to_list(Text), "\n"),
    lists:foldl(fun request/2, none, Lines).

request("schema " ++ Rest, _) ->
    [Rule, Folder] = string:split(Rest, " "),
    erase(),
    try
        case Rule of
            "ber" -> both(generate(Folder, [ber]));
            %% With the option `der`, the decoder swaps the components of a SET.
            "der" -> mixed(generate(Folder, [ber]), generate(Folder, [ber, der]));
            "aper" -> both(generate(Folder, [per]));
            "uper" -> both(generate(Folder, [uper]))
        end
    catch _:Reason -> {error, {does_not_compile, Reason}}
    end;
request(_, {error, Reason} = State) ->
    refuse(Reason),
    State;
request(Line, {Decoder, Encoder} = State) ->
    [M, T, Hex] = string:split(Line, " ", all),
    {Module, Type} = {list_to_atom(M), list_to_atom(T)},
    try
        {ok, Value} = call(Decoder, Module, decode, [Type, binary:decode_hex(list_to_binary(Hex))]),
        {ok, Bytes} = call(Encoder, Module, encode, [Type, Value]),
        io:format("~s~n", [binary:encode_hex(Bytes)])
    catch
        _:{badmatch, {error, {asn1, {Reason, _Stack}}}} -> refuse(Reason);
        _:Reason -> refuse(Reason)
    end,
    State.

both(Codec) -> {Codec, Codec}.

%% For a SET that is the argument of X.500's OPTIONALLY-PROTECTED, the encoder swaps them too.
mixed(Ber, Der) ->
    [put({Ber, Module, Name, Arity}, Clauses)
     || {{Codec, Module, Name, Arity}, Clauses} <- get(), Codec =:= Der,
        re:run(atom_to_list(Name), "^dec_.*_(unsigned|toBeSigned)") =/= nomatch],
    {Ber, Der}.

refuse(Reason) -> io:format("!~0P~n", [Reason, 20]).

%% Generates the modules of Folder in a new folder, whose name it returns.
generate(Folder, Options) ->
    Out = integer_to_list(erlang:unique_integer([positive])),
    ok = file:make_dir(Out),
    All = [noobj, {outdir, Out}, {i, Folder}, {i, Out} | Options],
    Files = [filename:join(Folder, Name) || Name <- filelib:wildcard("*.asn", Folder)],
    quietly(fun() -> [ok = asn1ct:compile(File, All) || File <- Files] end),
    [load(Out, File) || File <- filelib:wildcard(Out ++ "/*.erl")],
    Out.

quietly(Work) ->
    Leader = group_leader(),
    {ok, Log} = file:open("log", [append]),
    group_leader(Log, self()),
    try Work() after group_leader(Leader, self()), file:close(Log) end.

load(Codec, File) ->
    {ok, Forms} = epp:parse_file(File, [{includes, [Codec]}]),
    Module = list_to_atom(filename:basename(File, ".erl")),
    [put({Codec, Module, Name, Arity}, Clauses)
     || {function, _, Name, Arity, Clauses} <- erl_expand_records:module(Forms, [])].

%% When `der` sorts a SET, it crashes on the empty encoding of an absent component.
call(Codec, Module, dynamicsort_SET_components = Name, [Components]) ->
    run(Codec, Module, Name, [[[Bytes] || Bytes <- Components, iolist_size(Bytes) > 0]]);
%% When it compares named bits with a DEFAULT, it crashes on its own decoder's form for no bits.
call(Codec, Module, check_named_bitstring = Name, [[] | Default]) ->
    run(Codec, Module, Name, [<<>> | Default]);
call(Codec, Module, Name, Arguments) ->
    run(Codec, Module, Name, Arguments).

run(Codec, Module, Name, Arguments) ->
    Key = {Codec, Module, Name, length(Arguments)},
    case get(Key) of
        undefined -> apply(Module, Name, Arguments);
        Fun when is_function(Fun) -> Fun(Arguments);
        Clauses ->
            put(Key, evaluate(Codec, Module, Clauses)),
            run(Codec, Module, Name, Arguments)
    end.

%% A fun of the list of the arguments, since erl_eval makes none of more than twenty.
evaluate(Codec, Module, Clauses) ->
    Local = fun(Name, Arguments) -> call(Codec, Module, Name, Arguments) end,
    Remote = fun({Other, Name}, Arguments) -> call(Codec, Other, Name, Arguments);
                (Fun, Arguments) -> apply(Fun, Arguments)
             end,
    List = fun(Patterns) -> lists:foldr(fun(P, Tail) -> {cons, 0, P, Tail} end, {nil, 0}, Patterns) end,
    Listed = [{clause, At, [List(Patterns)], Guards, wrap(Body)}
              || {clause, At, Patterns, Guards, Body} <- Clauses],
    {value, Fun, _} = erl_eval:expr({'fun', 0, {clauses, Listed}}, #{}, {value, Local}, {value, Remote}),
    Fun.

%% Turns `fun f/1` into `fun(A) -> f(A) end`, whose call reaches the handlers above.
wrap({'fun', At, {function, Name, Arity}}) -> forward(At, {atom, At, Name}, Arity);
wrap({'fun', At, {function, Module, Name, {integer, _, Arity}}}) ->
    forward(At, {remote, At, Module, Name}, Arity);
wrap(Node) when is_tuple(Node) -> list_to_tuple(wrap(tuple_to_list(Node)));
wrap(Nodes) when is_list(Nodes) -> [wrap(Node) || Node <- Nodes];
wrap(Leaf) -> Leaf.

forward(At, Callee, Arity) ->
    Variables = [{var, At, list_to_atom("Forwarded" ++ integer_to_list(N))} || N <- lists:seq(1, Arity)],
    {'fun', At, {clauses, [{clause, At, Variables, [], [{call, At, Callee, Variables}]}]}}.
