// Loading and freezing a SavedModel.
#pragma once

#include <tensorflow/core/protobuf/meta_graph.pb.h>
#include <tensorflow/core/public/session.h>

#include <unordered_set>

namespace tensorflow {

class SavedModelBundleInterface {
 public:
  virtual ~SavedModelBundleInterface();
  virtual Session* GetSession() const = 0;
  virtual const protobuf::Map<string, SignatureDef>& GetSignatures() const = 0;
};

struct SavedModelBundle : SavedModelBundleInterface {
  SavedModelBundle();
  Session* GetSession() const override;
  const protobuf::Map<string, SignatureDef>& GetSignatures() const override;

  std::unique_ptr<Session> session;
  MetaGraphDef meta_graph_def;
};

class SavedModelBundleLite : public SavedModelBundleInterface {
 public:
  SavedModelBundleLite();
  SavedModelBundleLite(std::unique_ptr<Session> session,
                       protobuf::Map<string, SignatureDef> signatures);
  Session* GetSession() const override;
  const protobuf::Map<string, SignatureDef>& GetSignatures() const override;
};

Status LoadSavedModel(const SessionOptions& session_options, const RunOptions& run_options,
                      const string& folder, const std::unordered_set<string>& tags,
                      SavedModelBundle* bundle);
Status LoadSavedModel(const SessionOptions& session_options, const RunOptions& run_options,
                      const string& folder, const std::unordered_set<string>& tags,
                      SavedModelBundleLite* bundle);
bool MaybeSavedModelDirectory(const string& folder);
Status ReadMetaGraphDefFromSavedModel(StringPiece folder, const std::unordered_set<string>& tags,
                                      MetaGraphDef* meta_graph);
Status LoadMetagraphIntoSession(const SessionOptions& options, const MetaGraphDef& meta_graph,
                                std::unique_ptr<Session>* session);
Status RestoreSession(const RunOptions& options, const MetaGraphDef& meta_graph,
                      const string& folder, std::unique_ptr<Session>* session);
Status FreezeSavedModel(const SavedModelBundle& bundle, GraphDef* frozen,
                        std::unordered_set<string>* inputs, std::unordered_set<string>* outputs);

}  // namespace tensorflow
