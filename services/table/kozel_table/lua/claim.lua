-- Returns the table at which a player is seated and the state of that claim, or two nils.
return {claim_of(ARGV[1])}
